import { headingOf, type ModelRequest, PEER, SELF, SUPERVISOR } from "@delibera/core";

export type Shown = Record<string, unknown>;

/** All that the simulated model knows: what a reader of its prompt would. */
export interface PromptReading {
  system: string;
  /** The user message's first paragraph, which is the item under the default template. */
  topic: string;
  own?: Shown;
  others: Shown[];
  /** Whether a model's name is shown under the channel's heading. */
  namesModelOn(channel: string): boolean;
}

function answersIn(section: string): Shown[] {
  return (section.match(/^\{".*\}$/gm) ?? []).flatMap((line) => {
    try {
      return JSON.parse(line);
    } catch {
      return [];
    }
  });
}

export function readPrompt({ messages }: ModelRequest): PromptReading {
  const [system, user] = ["system", "user"].map(
    (role) => messages.find((message) => message.role === role)?.content ?? "",
  );
  const sections = user.split(/^(?=## )/m);
  const sectionOf = (channel: string): string =>
    sections.find((section) => section.startsWith(`${headingOf(channel)}\n`)) ?? "";
  const own = answersIn(sectionOf(SELF)).at(-1);
  // The panel's answers stand under one heading for its members and for a supervisor, who is never asked to reconsider.
  const unheard = own || /^Reconsider /m.test(user) ? SUPERVISOR : PEER;
  return {
    system,
    topic: user.split("\n\n")[0],
    own,
    others: answersIn(sectionOf(PEER)),
    namesModelOn: (channel) =>
      channel !== unheard && /^From .*model: (?!\[anonymized\]|anonymous-)/m.test(sectionOf(channel)),
  };
}
