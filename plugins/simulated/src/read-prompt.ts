import { headingOf, type ModelRequest, PEER, SELF } from "@delibera/core";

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
  return {
    system,
    topic: user.split("\n\n")[0],
    own: answersIn(sectionOf(SELF)).at(-1),
    others: answersIn(sectionOf(PEER)),
    namesModelOn: (channel) => /^From .*model: (?!\[anonymized\])/m.test(sectionOf(channel)),
  };
}
