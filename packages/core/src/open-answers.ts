// Answers from an open set. Opinions have a fixed size, so one holds a code, which equal answers share, and then the
// answer as it was written. Readers of a study see a `choice` among the answers that were given.
import { hash } from "node:crypto";
import { remembered } from "@delibera/stats";
import type { Run, StudyData } from "./contracts/analysis.js";
import type { Series } from "./contracts/run.js";
import type { OpinionSpace } from "./contracts/task.js";
import { InputError } from "./errors.js";

/** A double holds this many bytes exactly. */
const BYTES_PER_VALUE = 6;
/** In bytes of UTF-8. */
export const LONGEST_OPEN_ANSWER = 240;
const SIZE = 1 + LONGEST_OPEN_ANSWER / BYTES_PER_VALUE;
const DIMENSIONS = Array.from({ length: SIZE }, (_, at) => (at === 0 ? "code" : `text${at}`));

const codeOf = (key: string): number => hash("sha256", key, "buffer").readUIntBE(0, BYTES_PER_VALUE);

/** The space of a task whose answers are equal where their keys are. */
export function openSpace(goldKey?: string): OpinionSpace {
  return { kind: "open", dimensions: DIMENSIONS, goldValue: goldKey === undefined ? undefined : codeOf(goldKey) };
}

export function openOpinion(key: string, written: string): Float64Array {
  const bytes = Buffer.alloc(LONGEST_OPEN_ANSWER);
  bytes.write(written);
  return Float64Array.from(DIMENSIONS, (_, at) =>
    at === 0 ? codeOf(key) : bytes.readUIntBE((at - 1) * BYTES_PER_VALUE, BYTES_PER_VALUE),
  );
}

/** The answer as it was written. */
export function openAnswer(opinion: ArrayLike<number>): string {
  if (!Array.from(opinion).every((value) => Number.isInteger(value) && value >= 0))
    throw new InputError("A rule computed on short answers, which can only be copied or compared.");
  const bytes = Buffer.alloc(LONGEST_OPEN_ANSWER);
  for (let at = 1; at < SIZE; at++) bytes.writeUIntBE(opinion[at], (at - 1) * BYTES_PER_VALUE, BYTES_PER_VALUE);
  return bytes.toString().replace(/\0+$/, "");
}

const opinionsIn = (round: Float64Array): Float64Array[] =>
  Array.from({ length: round.length / SIZE }, (_, agent) => round.subarray(agent * SIZE, (agent + 1) * SIZE));

interface Listing {
  names: string[];
  /** By code, in the order of the names. */
  places: Map<number, number>;
}

/** The answers to one item, in every condition. Each is named as the right answer is, or by its shortest spelling. */
class Choices {
  readonly #names = new Map<number, string>();
  #listing?: Listing;

  constructor(
    private readonly goldCode?: number,
    gold = "",
  ) {
    if (goldCode !== undefined) this.#names.set(goldCode, gold);
  }

  add(opinion: ArrayLike<number>): void {
    const code = opinion[0];
    if (Number.isNaN(code) || code === this.goldCode) return;
    const name = openAnswer(opinion);
    const known = this.#names.get(code);
    if (known === undefined || name.length < known.length || (name.length === known.length && name < known))
      this.#names.set(code, name);
  }

  /** Made on first use, so all answers must be in by then. */
  get #listed(): Listing {
    if (this.#listing) return this.#listing;
    const sorted = [...this.#names].sort(([, a], [, b]) => (a < b ? -1 : 1));
    const places = new Map(sorted.map(([code], place) => [code, place]));
    this.#listing = { names: sorted.map(([, name]) => name), places };
    return this.#listing;
  }

  get codes(): number[] {
    return [...this.#listed.places.keys()];
  }

  nameOf = (code: number): string => this.#names.get(code) as string;

  /** One opinion after another, each with a 1 at its answer. */
  oneHot(given: readonly number[]): Float64Array {
    const { places } = this.#listed;
    const values = new Float64Array(given.length * places.size);
    for (const [at, code] of given.entries()) {
      const [start, place] = [at * places.size, places.get(code)];
      if (Number.isNaN(code)) values.fill(Number.NaN, start, start + places.size);
      else if (place !== undefined) values[start + place] = 1;
    }
    return values;
  }

  expand({ rounds }: Series): Series {
    const { names, places } = this.#listed;
    return {
      kind: "choice",
      isOpen: true,
      dimensions: names,
      gold: this.goldCode === undefined ? undefined : places.get(this.goldCode),
      goldValue: undefined,
      range: [0, 1],
      rounding: { step: 1, top: 1 },
      rounds: rounds.map((round) => this.oneHot(opinionsIn(round).map((opinion) => opinion[0]))),
    };
  }
}

type ChoicesOf = (run: Run, series: OpinionSpace) => Choices;

const openSeries = (run: Run): Series[] =>
  [run, ...Object.values(run.series ?? {})].filter(({ kind }) => kind === "open");

function gatherChoices(data: StudyData): ChoicesOf {
  const golds = new Map(data.items.map(({ id, gold }) => [id, gold]));
  const gathered = new Map<string, Choices>();
  // A probe with a task of its own has no right answer, and so its own choices.
  const choicesOf: ChoicesOf = ({ item }, { goldValue }) =>
    remembered(gathered, `${goldValue} ${item}`, () => new Choices(goldValue, golds.get(item)));
  for (const run of data.runs()) {
    for (const series of openSeries(run))
      for (const opinion of series.rounds.flatMap(opinionsIn)) choicesOf(run, series).add(opinion);
    if (run.kind !== "open") continue;
    for (const { verdict } of run.decisions) if (verdict?.opinion) choicesOf(run, run).add(verdict.opinion);
    for (const { opinion } of run.interventions ?? []) if (opinion) choicesOf(run, run).add(Object.values(opinion));
  }
  return choicesOf;
}

function expanded(run: Run, choicesOf: ChoicesOf): Run {
  const expand = <One extends Series>(one: One): One =>
    one.kind === "open" ? { ...one, ...choicesOf(run, one).expand(one) } : one;
  const series = run.series && Object.fromEntries(Object.entries(run.series).map(([name, one]) => [name, expand(one)]));
  if (run.kind !== "open") return { ...run, series };
  const choices = choicesOf(run, run);
  const { nameOf } = choices;
  return {
    ...expand(run),
    series,
    decisions: run.decisions.map((decision) => {
      const code = decision.verdict?.opinion?.[0];
      if (code === undefined) return decision;
      const opinion = Array.from(choices.oneHot([code]));
      return { ...decision, verdict: { ...decision.verdict, opinion, label: nameOf(code) } };
    }),
    interventions: run.interventions?.map((one) => {
      const { opinion } = one;
      const values = opinion && choices.codes.map((code) => [nameOf(code), Number(code === opinion.code)]);
      return values ? { ...one, opinion: Object.fromEntries(values) } : one;
    }),
  };
}

/** The data with every open answer as a choice. A study that has none is read once, as it is. */
export function withOpenChoices(data: StudyData): StudyData {
  let choicesOf: ChoicesOf | undefined;
  return {
    ...data,
    *runs(only) {
      for (const run of data.runs(only)) {
        if (openSeries(run).length === 0) yield run;
        else {
          choicesOf ??= gatherChoices(data);
          yield expanded(run, choicesOf);
        }
      }
    },
  };
}
