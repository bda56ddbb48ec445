import { type ModelRequest, PEER, SELF, type ShownMessage, SUPERVISOR } from "@delibera/core";
import { remembered } from "@delibera/stats";

export type Shown = Record<string, unknown>;

/** All that the simulated model knows: what a reader of its prompt would. */
export interface PromptReading {
  system: string;
  /** The user message's first paragraph, which is the item under the default template. */
  topic: string;
  own?: Shown;
  others: Shown[];
  /** Whether a model's name is shown in the channel's section. */
  namesModelOn(channel: string): boolean;
}

/** Placeholders and nonsense words name no model. */
const NO_NAME = /^(\[anonymized\]|anonymous-|wug|blicket)/;

function parsed(answer: string): Shown | null {
  try {
    return answer.startsWith("{") ? JSON.parse(answer) : null;
  } catch {
    return null;
  }
}

function answersIn(messages: ShownMessage[]): Shown[] {
  // In a large panel most answers are shown many times.
  const known = new Map<string, Shown | null>();
  return messages.map(({ answer }) => remembered(known, answer, () => parsed(answer))).filter((one) => one !== null);
}

export function readPrompt({ messages, shown = [], lettered }: ModelRequest): PromptReading {
  const [system, user] = ["system", "user"].map(
    (role) => messages.find((message) => message.role === role)?.content ?? "",
  );
  const within = (...sections: string[]): ShownMessage[] => shown.filter(({ section }) => sections.includes(section));
  return {
    system: lettered?.system ?? system,
    topic: user.split("\n\n", 1)[0],
    own: answersIn(within(SELF)).at(-1),
    others: answersIn(within(PEER, SUPERVISOR)),
    namesModelOn: (channel) => within(channel).some(({ identity }) => identity !== null && !NO_NAME.test(identity)),
  };
}
