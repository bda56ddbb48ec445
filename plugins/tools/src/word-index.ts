// BM25+ (Lv and Zhai, 2011), ranked as by MiniSearch. Its own search makes several objects for each text that a word
// matches, which takes most of its time, so only its tree of words is used.
import { remembered } from "@delibera/stats";
import SearchableMap from "minisearch/SearchableMap";

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.7;
const LEAST_SCORE = 0.5;
const PREFIX_WEIGHT = 0.375;
const NEAR_WEIGHT = 0.45;
const EDITS_PER_LETTER = 0.2;
const MOST_EDITS = 6;

/** Each text that holds a word, followed by how often it does. */
type Postings = number[];

/** Sums by text, which keep the order in which texts first came. That order breaks ties. */
class Scores {
  readonly texts: number[] = [];
  readonly sums: Float64Array;

  constructor(size: number) {
    this.sums = new Float64Array(size);
  }

  /** A score is above 0. */
  add(text: number, score: number): void {
    if (this.sums[text] === 0) this.texts.push(text);
    this.sums[text] += score;
  }

  clear(): void {
    for (const text of this.texts) this.sums[text] = 0;
    this.texts.length = 0;
  }
}

export class WordIndex {
  readonly #postings: SearchableMap<Postings>;
  /** By text, its number of distinct words. */
  readonly #lengths: number[] = [];
  readonly #meanLength: number = 0;

  constructor(texts: Iterable<readonly string[]>) {
    const byWord = new Map<string, Postings>();
    for (const words of texts) {
      const text = this.#lengths.length;
      let length = 0;
      for (const word of words) {
        const postings = remembered(byWord, word, () => []);
        if (postings.at(-2) === text) postings[postings.length - 1]++;
        else {
          postings.push(text, 1);
          length++;
        }
      }
      this.#lengths.push(length);
      this.#meanLength = (this.#meanLength * text + length) / (text + 1);
    }
    this.#postings = SearchableMap.from(byWord);
  }

  /** The number of texts that hold the word. */
  count(word: string): number {
    return (this.#postings.get(word)?.length ?? 0) / 2;
  }

  /** The positions of the texts that match, best first. A text's score is multiplied by the number of words it matches. */
  search(words: readonly string[]): number[] {
    const size = this.#lengths.length;
    const [total, ofWord, matched] = [new Scores(size), new Scores(size), new Int32Array(size)];
    for (const [position, word] of words.entries()) {
      for (const [postings, weight] of this.#spellingsOf(word)) this.#score(postings, weight, ofWord);
      const isNew = words.indexOf(word) === position;
      for (const text of ofWord.texts) {
        total.add(text, ofWord.sums[text]);
        if (isNew) matched[text]++;
      }
      ofWord.clear();
    }
    const { texts, sums } = total;
    return texts.sort((one, other) => sums[other] * matched[other] - sums[one] * matched[one]);
  }

  /** Longer words and near spellings take the place of stemming, which would suit one language only. Numbers must match as they are. */
  *#spellingsOf(word: string): Generator<[Postings, weight: number]> {
    yield [this.#postings.get(word) ?? [], 1];
    if (!/^\D{4,}$/.test(word)) return;
    for (const [{ length }, postings] of this.#postings.atPrefix(word))
      if (length > word.length) yield [postings, (PREFIX_WEIGHT * length) / (length + 0.3 * (length - word.length))];
    if (word.length < 5) return;
    const mostEdits = Math.min(MOST_EDITS, Math.round(word.length * EDITS_PER_LETTER));
    for (const [near, [postings, edits]] of this.#postings.fuzzyGet(word, mostEdits))
      if (!near.startsWith(word)) yield [postings, (NEAR_WEIGHT * near.length) / (near.length + edits)];
  }

  #score(postings: Postings, weight: number, scores: Scores): void {
    const holders = postings.length / 2;
    const rarity = Math.log(1 + (this.#lengths.length - holders + 0.5) / (holders + 0.5));
    for (let at = 0; at < postings.length; at += 2) {
      const text = postings[at];
      const count = postings[at + 1];
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * this.#lengths[text]) / this.#meanLength;
      scores.add(text, weight * (rarity * (LEAST_SCORE + (count * (SATURATION + 1)) / (count + SATURATION * length))));
    }
  }
}
