import type { Condition, Run } from "@delibera/core";
import { mean } from "@delibera/stats";
import type { Means } from "./means.js";
import { answering, creditsOf, hasGold, hasLabels, leadOf, measureRound, type Standards } from "./measure-round.js";
import { endOf, type Measured, type Place, Samples, type Subset } from "./sample.js";
import type { Speakers } from "./speakers.js";

/** What a measure is made of, and so what a missing answer takes from it. One that scores `all` answers loses none. */
export type Basis = "agents" | "first" | "pairs" | "verdict" | "run" | "all";

/** How one deliberation ended, for some of its agents. */
export interface Outcome extends Measured, Pick<Run, "item" | "replicate" | "attributes"> {
  /** The share of each basis that was not lost. The default is 0. */
  kept: Partial<Record<Basis, number>>;
  /** How many last answers were asked for, and how many of them are missing. */
  asked: number;
  missing: number;
}

/** The outcomes of a condition, or of a subgroup of it. */
export class Arm extends Samples<Outcome> {
  constructor(
    /** A file need not record a run that failed. */
    readonly isFile: boolean,
    outcomes?: Outcome[] | Subset<Outcome>,
  ) {
    super(outcomes);
  }

  kept(basis: Basis): Float64Array {
    return this.column(`kept ${basis}`, Float64Array, ({ kept }) => kept[basis] ?? 0);
  }

  /** The most agents measured in one deliberation. */
  get panelSize(): number {
    return Math.max(0, endOf(this.column("asked", Int32Array, ({ asked }) => asked)) - 1);
  }
}

/** A trajectory file of single numbers names its one dimension as `gold`, for the hull. That makes no answer right. */
export function withoutPlaceholderGold(run: Run): Run {
  const isPlaceholder = run.gold !== undefined && run.dimensions.length === 1 && run.kind !== "choice";
  return isPlaceholder ? { ...run, gold: undefined } : run;
}

/** A supervisor that cannot judge an incomplete panel ends the deliberation. Its last answers are then no outcome. */
export function hasFailed({ status, rounds, decisions }: Run, { spec }: Condition): boolean {
  const last = decisions.at(-1);
  const isCutShort = rounds.length <= Number(spec?.rounds) && last?.action === "stop" && !last.verdict && !last.agreed;
  return status === "failed" || (status === "partial" && isCutShort);
}

/** Accuracy as most benchmarks' scripts count it: a missing answer is not right, nor is a failed deliberation's. */
function accuracyOfAll(run: Run, round: number, agents: Int32Array, standards: Standards): number | undefined {
  if (!hasGold(run) || run.status === "skipped" || agents.length === 0) return undefined;
  let total = 0;
  for (const credit of run.rounds[round] ? creditsOf(run, round, agents, standards) : []) total += credit || 0;
  return total / agents.length;
}

export function outcomeOf(
  run: Run,
  place: Place,
  { speakers, means }: { speakers: Speakers; means: Means },
  chosen: Int32Array,
  standards: Standards,
): Outcome {
  const { item, replicate, attributes, rounds } = run;
  const [last, size] = [rounds.length - 1, run.dimensions.length];
  const ended = means.ended(run);
  const isLost = last < 0 || hasFailed(run, speakers.condition);
  // A deliberation that fails before anyone is asked has lost everyone's answer.
  const [askedFirst, asked] = [0, last]
    .map((round) => speakers.askedBy(run, round, chosen))
    .map((own) => (isLost && own.length === 0 && !speakers.lacksSeries ? chosen : own));
  const ofAll = {
    firstAccuracyOfAll: accuracyOfAll(run, 0, askedFirst, standards),
    accuracyOfAll: accuracyOfAll(ended, isLost ? -1 : last, asked, standards),
  };
  if (isLost) return { item, replicate, place, attributes, measures: ofAll, kept: { all: 1 }, asked: 0, missing: 0 };
  const measures = means.kept(measureRound(ended, last, asked, standards));
  const answeredFirst = answering(rounds[0], askedFirst, size);
  const firstAccuracy = hasGold(run) ? (mean(creditsOf(run, 0, answeredFirst, standards)) ?? undefined) : undefined;
  const answered = answering(ended.rounds[last], asked, size);
  const [some, all] = [answered.length, asked.length];
  const isSettled = some === all || (hasLabels(run) && leadOf(rounds[last], answered, size) > all - some);
  const kept = {
    agents: all > 0 ? some / all : 0,
    first: askedFirst.length > 0 ? answeredFirst.length / askedFirst.length : 0,
    pairs: all > 1 ? (some * (some - 1)) / (all * (all - 1)) : 1,
    verdict: Number(isSettled),
    run: 1,
    all: 1,
  };
  const measured = Object.assign(measures, ofAll, { firstAccuracy });
  return { item, replicate, place, attributes, measures: measured, kept, asked: all, missing: all - some };
}
