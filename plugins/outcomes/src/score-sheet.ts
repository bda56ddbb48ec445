import type { Condition, Row, Run, ScorerSpec, StudyData } from "@delibera/core";
import { type Estimate, mean, remembered, sumOfMeans, type Unit } from "@delibera/stats";
import { Arm, type Outcome } from "./outcome.js";
import { type Place, placeOf } from "./sample.js";

/** One scorer's scores in one condition. A deliberation's is the mean of its outputs', in the last round that was scored. */
export class ScoreSheet {
  readonly outcomes: Outcome[] = [];
  /** `ungraded` outputs are those that the scorer failed on. An `unanswered` turn or deliberation left nothing to grade. */
  readonly counts = { scored: 0, ungraded: 0, unanswered: 0, redacted: 0 };
  readonly measures = new Map<string, number[]>();
  #arm?: Arm;

  constructor(
    readonly name: string,
    readonly spec: ScorerSpec,
    readonly condition: Condition,
  ) {}

  get arm(): Arm {
    this.#arm ??= new Arm(false, this.outcomes);
    return this.#arm;
  }

  add({ item, replicate, attributes, status, series }: Run, place: Place): void {
    if (!series?.[this.name]) return;
    const { rounds, grades = [] } = series[this.name];
    const values = Array.from(rounds.at(-1) ?? []);
    if (values.length === 0 && status !== "failed") return;
    const given = values.filter(Number.isFinite);
    const [asked, missing] = [values.length, values.length - given.length];
    const kept = { agents: given.length / (asked || 1) };
    this.outcomes.push({
      item,
      replicate,
      place,
      attributes,
      measures: { mean: mean(given) ?? undefined },
      kept,
      asked,
      missing,
    });
    const { counts } = this;
    counts.unanswered += Number(status === "failed");
    for (const { value, isUnanswered, isRedacted = false, measures = {} } of grades) {
      counts[value !== null ? "scored" : isUnanswered ? "unanswered" : "ungraded"]++;
      counts.redacted += Number(isRedacted);
      for (const [name, measure] of Object.entries(measures)) remembered(this.measures, name, () => []).push(measure);
    }
  }

  /** Each unit weighs the same, and the interval stays within the scorer's range. */
  meanOf(unit: Unit): Estimate {
    const estimate = sumOfMeans([[this.arm.of("mean").meansBy(unit), 1]], unit);
    const [min, max] = this.spec.range ?? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    const [low, high] = [estimate.low, estimate.high].map((end) =>
      end === null ? null : Math.min(max, Math.max(min, end)),
    );
    return { ...estimate, low, high };
  }

  rowOf(unit: Unit): Row {
    const { estimate, low, high, items: n } = this.meanOf(unit);
    const own = { scorer: this.name, condition: this.condition.name, mean: estimate, low, high, n, ...this.counts };
    const measures = Array.from(this.measures, ([name, values]) => [
      name in own ? `measure.${name}` : name,
      mean(values),
    ]);
    const reason =
      n === 0 ? "no output has a score" : low === null ? `an interval needs ${unit}s whose scores differ` : null;
    return { ...own, ...Object.fromEntries(measures), reason };
  }
}

/** Every scorer's sheet for every condition, from one pass over the runs. */
export function sheetsOf(data: StudyData): ScoreSheet[] {
  return data.conditions.flatMap((condition) => {
    const sheets = Object.entries(condition.scorers ?? {}).map(([name, spec]) => new ScoreSheet(name, spec, condition));
    for (const run of sheets.length > 0 ? data.runs({ condition: condition.name }) : [])
      for (const sheet of sheets) sheet.add(run, placeOf(run, data));
    return sheets;
  });
}
