import { WordIndex } from "./word-index.js";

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

/** One at a time, since the words of all passages take many times the room of their text. */
function* wordsOfEach(passages: readonly Passage[]): Generator<string[]> {
  for (const { title, text } of passages) yield wordsOf(`${title} ${text}`);
}

export class PassageIndex {
  readonly #passages: Passage[];
  readonly #index: WordIndex;

  constructor(documents: readonly Passage[]) {
    this.#passages = documents.flatMap(({ title, text }) => paragraphsOf(text).map((part) => ({ title, text: part })));
    this.#index = new WordIndex(wordsOfEach(this.#passages));
  }

  search(query: string, most: number): Passage[] {
    const words = wordsOf(query);
    const found = this.#index.search(words.filter((word) => this.#index.count(word) <= MOST_PASSAGES_OF_A_WORD));
    const best = found.length > 0 ? found : this.#index.search(words);
    return best.slice(0, most).map((position) => this.#passages[position]);
  }
}
