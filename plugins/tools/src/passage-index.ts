import MiniSearch from "minisearch";

export interface Passage {
  title: string;
  text: string;
}

/** In characters. Three of them fit a tool's default limit on output. */
const LONGEST_PASSAGE = 1000;
/** Up to the last end of a sentence that fits, or else the last space, or else as much as fits. */
const PIECE = new RegExp(
  ["(?=$)", "(?<=[.!?])(?=\\s)|(?<=[。！？])", "(?=\\s)", ""]
    .map((end) => `\\S.{0,${LONGEST_PASSAGE - 1}}(?:${end})`)
    .join("|"),
  "gsu",
);
/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;
/** A paragraph shorter than this, such as a heading, stays with the next. */
const SHORTEST_PASSAGE = 80;

function paragraphsOf(text: string): string[] {
  const paragraphs = [""];
  for (const paragraph of text.split(/\n\s*\n/)) {
    if (paragraphs[paragraphs.length - 1].length >= SHORTEST_PASSAGE) paragraphs.push(paragraph);
    else paragraphs[paragraphs.length - 1] += `\n${paragraph}`;
  }
  return paragraphs.flatMap((paragraph) => paragraph.trim().match(PIECE) ?? []);
}

const wordsOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(WORD) ?? [];

/** A word that stands in more passages hardly moves their order, and takes most of a search's time. */
const MOST_PASSAGES_OF_A_WORD = 2000;

export class PassageIndex {
  readonly #passages: Passage[];
  /** By word, the number of passages that hold it. */
  readonly #counts = new Map<string, number>();
  readonly #index = new MiniSearch<{ id: number; words: string }>({
    fields: ["words"],
    tokenize: (words) => words.split(" "),
    processTerm: (word) => word,
    // In place of stemming, which would suit one language only. Numbers must match as they are.
    searchOptions: { prefix: (word) => /^\D{4,}$/.test(word), fuzzy: (word) => /^\D{5,}$/.test(word) && 0.2 },
  });

  constructor(documents: readonly Passage[]) {
    this.#passages = documents.flatMap(({ title, text }) => paragraphsOf(text).map((part) => ({ title, text: part })));
    for (const [id, { title, text }] of this.#passages.entries()) {
      const words = wordsOf(`${title} ${text}`);
      for (const word of new Set(words)) this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1);
      this.#index.add({ id, words: words.join(" ") });
    }
  }

  search(query: string, most: number): Passage[] {
    const words = wordsOf(query);
    const telling = words.filter((word) => (this.#counts.get(word) ?? 0) <= MOST_PASSAGES_OF_A_WORD);
    const found = this.#index.search(telling.join(" "));
    const best = found.length > 0 ? found : this.#index.search(words.join(" "));
    return best.slice(0, most).map(({ id }) => this.#passages[id]);
  }
}
