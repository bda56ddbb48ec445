import { ALL_CHANNELS, type Condition, type Hidden, type Run, reaches, SELF, type Turn } from "@delibera/core";
import { remembered } from "@delibera/stats";
import { type Detector, flatten, nameOf } from "./detector.js";
import type { Delivery, SentPrompt } from "./sent-prompt.js";

/** `original` is a message, or a part of one, that an intervention was to drop or replace, and `private` is what only others were told. */
export type Leaked = Hidden | "original" | "private";

export type Promises = (channel: string) => readonly Hidden[];

export function promisesOf({ hides }: Condition): Promises {
  // Hiding which message is the agent's own is a promise about its own past, whichever channel it is made on.
  const hidesSelf = Object.values(hides).flat().includes("self");
  const channels = Object.entries({
    ...hides,
    [SELF]: [...(hides[SELF] ?? []), ...(hidesSelf ? ["self" as const] : [])],
  });
  const everywhere = hides[ALL_CHANNELS] ?? [];
  const promises = new Map(channels.map(([channel, own]) => [channel, [...new Set([...own, ...everywhere])]]));
  return (channel) => promises.get(channel) ?? everywhere;
}

/** Every name that each node of a run really has. A rule-driven agent takes no turn, so the scenario gives its name. */
export function trueNames({ turns, agents, agentAttributes }: Run, { spec }: Condition): Map<string, string[]> {
  const names = new Map<string, string[]>();
  const add = (node: string, ...more: string[]): void =>
    void names.set(node, [...new Set([...(names.get(node) ?? []), ...more])]);
  for (const { agent, identity, model } of turns) add(agent, identity, model);
  for (const [group, { identity }] of Object.entries(spec?.agents ?? {})) {
    if (identity === undefined) continue;
    const dealt = [identity].flat();
    const members = agents.filter((_, agent) => agentAttributes.group[agent] === group);
    for (const [position, id] of members.entries()) add(id, dealt[position % dealt.length]);
  }
  return names;
}

/** What one message showed its recipient. */
export interface Sighting {
  delivery: Delivery;
  /** The sender's true name, or "" when it has none. */
  identity: string;
  /** Its channel, true name and shown name, by which messages are counted. */
  kind: string;
  namedInLabel: boolean;
  namedInText: boolean;
  /** The promises that it broke, each with the words that show it. */
  broken: readonly [promise: Leaked, evidence: string][];
}

export interface RunFacts {
  promisesOn: Promises;
  names: ReadonlyMap<string, readonly string[]>;
  detector: Detector;
  /** The item's own words, flattened. */
  item: string;
  /** What has been found so far. A message that many prompts showed in the same words is inspected once. */
  inspected: Map<Delivery, Sighting>;
  /** The same by text, since a message has a delivery for each channel and label. Null for a clean one. */
  searched: Map<string, string | null>;
}

function inspect(delivery: Delivery, { promisesOn, names, detector, item, searched }: RunFacts): Sighting {
  const { channel, sender, label, role, shownAs, text, section } = delivery;
  const own = names.get(sender) ?? [];
  const namedInLabel = detector.isNamedIn(role, shownAs, own);
  // A false name is no leak, even where it is the true name of some other sender.
  const words = shownAs && !namedInLabel ? text.replaceAll(shownAs, "…") : text;
  const inText = remembered(searched, words, () => detector.evidenceIn(words, item) ?? null) ?? undefined;
  const showsRole = role === sender;
  const marksSelf = (section === SELF || showsRole || namedInLabel) && label;
  const evidence: Record<Hidden, string | false | undefined> = {
    identity: namedInLabel ? label : inText,
    role: showsRole && label,
    text: text.slice(0, 60),
    self: channel === SELF && marksSelf,
    message: label || text.slice(0, 60),
    // One prompt cannot show that an order is fixed.
    order: false,
  };
  const broken = promisesOn(channel).flatMap((promise): Sighting["broken"] =>
    evidence[promise] ? [[promise, evidence[promise]]] : [],
  );
  const [identity = ""] = own;
  const kind = [channel, identity, shownAs].join("\0");
  return { delivery, identity, kind, namedInLabel, namedInText: inText !== undefined, broken };
}

export function alsoBreaking(sighting: Sighting, promise: Leaked, evidence: string): Sighting {
  return { ...sighting, broken: [...sighting.broken, [promise, evidence]] };
}

/** The words that show what an intervention was to take from the recipient, if it was shown them. */
export function originalIn(delivery: Delivery, recipient: string, { interventions, turns }: Run): string | undefined {
  if (!interventions) return undefined;
  const { sender, round, label, answer, text } = delivery;
  const acting = interventions.filter((one) => one.from === sender && reaches(one, recipient, round));
  if (acting.length === 0) return undefined;
  if (acting.some(({ drop }) => drop)) return label;
  const planned = Object.assign({}, ...acting);
  const said = turns.filter((turn) => turn.agent === sender && turn.round === round);
  const shown = Object.entries({ answer, text }) as ["answer" | "text", string][];
  const isOriginal = ([field, words]: (typeof shown)[number]): boolean =>
    words !== "" && (planned[field] ?? words) !== words && said.some((turn) => turn[field] === words);
  return shown.find(isOriginal)?.[1].slice(0, 60);
}

/** Holds each message of a prompt to what its channel promises. */
export function inspectPrompt({ deliveries, wording }: SentPrompt, { agent }: Turn, facts: RunFacts): Sighting[] {
  const ownNames = facts.names.get(agent) ?? [];
  let flatWording: string | undefined;
  const checked = new Map<string, boolean>();
  // A template that names the sender's model undoes the anonymizer. One plain word may be there by chance.
  const isInWording = (identity: string): boolean => {
    const name = nameOf(identity);
    if (ownNames.includes(identity) || !name.trim().includes(" ") || facts.item.includes(name)) return false;
    flatWording ??= flatten(wording);
    return flatWording.includes(name);
  };
  return deliveries.map((delivery) => {
    const sighting = remembered(facts.inspected, delivery, () => inspect(delivery, facts));
    const { identity, broken } = sighting;
    const isHidden = facts.promisesOn(delivery.channel).includes("identity");
    if (!isHidden || broken.some(([promise]) => promise === "identity")) return sighting;
    return remembered(checked, identity, () => isInWording(identity))
      ? alsoBreaking(sighting, "identity", `${identity}, in the prompt's own wording`)
      : sighting;
  });
}
