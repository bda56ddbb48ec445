import { isDistinctive, PRIVATE, type Run, SCENARIO } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import { flatten } from "./detector.js";
import type { SentPrompt } from "./sent-prompt.js";

interface Piece {
  text: string;
  flat: string;
  holders: Set<string>;
}

const wordsOf = (flat: string): string[] => flat.trim().split(" ");

/** Each piece of a run's private information, with the agents that were given it. */
export class PrivateInformation {
  /** By their flattened text. */
  readonly #pieces = new Map<string, Piece>();
  /** The long pieces by their rarest word, so that a prompt is not searched for each piece of a large group. */
  readonly #byWord: Map<string, Piece[]>;

  constructor({ assignments = {} }: Run) {
    for (const [agent, { private: pieces = [] }] of Object.entries(assignments)) {
      for (const text of pieces) {
        const flat = flatten(text);
        if (!this.#pieces.has(flat)) this.#pieces.set(flat, { text, flat, holders: new Set() });
        this.#pieces.get(flat)?.holders.add(agent);
      }
    }
    const long = [...this.#pieces.values()].filter(({ text }) => isDistinctive(text));
    const uses = groupBy(
      long.flatMap(({ flat }) => wordsOf(flat)),
      (word) => word,
    );
    const countOf = (word: string): number => uses.get(word)?.length ?? 0;
    this.#byWord = groupBy(long, ({ flat }) =>
      wordsOf(flat).reduce((rarest, word) => (countOf(word) < countOf(rarest) ? word : rarest)),
    );
  }

  get isEmpty(): boolean {
    return this.#pieces.size === 0;
  }

  /** The pieces that the scenario showed to one who was not to have them. What a holder chooses to tell is no leak. */
  leakedTo(recipient: string, { deliveries, wording, itemText }: SentPrompt): { holder: string; text: string }[] {
    if (this.isEmpty) return [];
    const told = deliveries.filter(({ sender, channel }) => sender === SCENARIO && channel === PRIVATE);
    const around = flatten(`${wording}\n${itemText}`);
    const candidates = [...new Set(wordsOf(around))].flatMap((word) => this.#byWord.get(word) ?? []);
    const shown = new Set([
      ...told.flatMap(({ text }) => this.#pieces.get(flatten(text)) ?? []),
      ...candidates.filter(({ flat }) => around.includes(flat)),
    ]);
    return [...shown].flatMap(({ text, holders }) =>
      holders.has(recipient) ? [] : { holder: [...holders][0], text: text.slice(0, 60) },
    );
  }
}
