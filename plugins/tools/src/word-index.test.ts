import { Random } from "@delibera/stats";
import MiniSearch from "minisearch";
import { expect, test } from "vitest";
import { WordIndex } from "./word-index.js";

test("texts are ranked as MiniSearch ranks them, ties included", () => {
  const random = new Random("words");
  const upTo = (most: number): number => 1 + Math.floor(most * random.uniform());
  // So few syllables make many words that begin alike, or differ by a letter.
  const syllables = ["a", "an", "na", "lo", "ol", "tan", "7"];
  const word = (): string => Array.from({ length: upTo(5) }, () => syllables[upTo(syllables.length) - 1]).join("");
  const phrase = (most: number): string[] => Array.from({ length: upTo(most) }, word);
  const texts = Array.from({ length: 400 }, () => phrase(12));
  const reference = new MiniSearch({
    fields: ["text"],
    searchOptions: { prefix: (term) => /^\D{4,}$/.test(term), fuzzy: (term) => /^\D{5,}$/.test(term) && 0.2 },
  });
  reference.addAll(texts.map((words, id) => ({ id, text: words.join(" ") })));

  const index = new WordIndex(texts);
  for (const words of Array.from({ length: 300 }, () => phrase(8)))
    expect(index.search(words)).toEqual(reference.search(words.join(" ")).map(({ id }) => id));
});
