import { groupBy, remembered } from "@delibera/stats";
import { ALL_CHANNELS, type Message, MODERATOR, SUPERVISOR } from "../contracts/channel.js";
import { concatenated } from "./prompt.js";
import { isModerated } from "./protocol.js";
import type { DeliberationState } from "./state.js";

/** One list for each deliberation, so that an anonymizer can key what it draws by it. */
const nodeLists = new WeakMap<DeliberationState, string[]>();

function nodesOf(state: DeliberationState): string[] {
  const { agents, before } = state.protocol;
  return remembered(nodeLists, state, () => [
    ...agents.map(({ id }) => id),
    ...before.map(({ agent }) => agent.id),
    SUPERVISOR,
    ...(isModerated(state.protocol) ? [MODERATOR] : []),
  ]);
}

/** An inbox as it is to be shown: each channel's anonymizers run first, then those of `*` on the whole. */
export function anonymize(
  state: DeliberationState,
  inbox: Message[],
  recipient: string,
  round: number | null,
): Message[] {
  const { protocol, scene, log } = state;
  const { anonymizers } = protocol;
  if (anonymizers.size === 0) return inbox;
  const { item, question, random } = scene;
  const context = { recipient, round, item, question, random, nodes: nodesOf(state), identities: [...log.identities] };
  const through = (channel: string, messages: Message[]): Message[] =>
    (anonymizers.get(channel) ?? []).reduce((shown, anonymizer) => anonymizer.apply(shown, context), messages);
  const byChannel = Array.from(
    groupBy(inbox, ({ channel }) => channel),
    ([channel, messages]) => through(channel, messages),
  );
  return through(ALL_CHANNELS, concatenated(byChannel));
}
