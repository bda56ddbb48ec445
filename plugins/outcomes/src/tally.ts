import { AnswerScale, addToCount, type Condition, type Run, type StudyData, SUPERVISOR } from "@delibera/core";
import { remembered } from "@delibera/stats";
import { chosenAgents } from "./agents.js";
import { addFlips, Flips } from "./flips.js";
import { Influence } from "./influence.js";
import { Means } from "./means.js";
import { answering, areSame, hasGold, hasLabels, lacksScale, measureRound, type Standards } from "./measure-round.js";
import { measureRun } from "./measure-run.js";
import { Arm, hasFailed, type Outcome, outcomeOf, withoutPlaceholderGold } from "./outcome.js";
import { type Measured, placeOf, Samples } from "./sample.js";
import { Speakers } from "./speakers.js";

/** In a large population, measuring a round takes several times as long as playing it, so rounds are spaced out. */
const LARGE_POPULATION = 5000;
const MOST_ROUNDS_IF_LARGE = 20;

export interface TallyOptions extends Standards {
  among?: string[];
  /** What the findings compare, if the user chose. */
  measure?: string;
}

/** A supervisor that calls no model counts every agent's answer, unless its option `among` says whose. */
function countsEveryAgent({ turns }: Run, { spec }: Condition): boolean {
  const isNarrowed = Object(spec?.supervisor?.options).among !== undefined;
  return !isNarrowed && !turns.some(({ agent }) => agent === SUPERVISOR);
}

/** All that the tables need of one condition, gathered in one pass. Failed and skipped deliberations are left out. */
export class Tally {
  readonly final: Arm;
  readonly speakers: Speakers;
  readonly means: Means;
  readonly flips = { "first to last": new Flips(), "round to round": new Flips() };
  readonly influence = new Influence();
  /** The ends of the last answers that are numbers, and the furthest that one lay from the right value. */
  readonly seen = { lowest: Number.POSITIVE_INFINITY, highest: Number.NEGATIVE_INFINITY, largestError: 0 };
  readonly scale = new AnswerScale();
  readonly items = new Set<string>();
  /** The items that have a right answer. */
  readonly graded = new Set<string>();
  /** Those of `among` that name an agent or group here. */
  readonly named = new Set<string>();
  /** Deliberations with a result and without, answers missing from the last round, and verdicts lost to failed turns. */
  readonly counts = { runs: 0, failed: 0, missing: 0, noVerdict: 0 };
  /** Scripted agents were left out, and so were verdicts that count their answers. */
  readonly unscored = { agents: false, verdicts: false };
  /** Two numbers agree only when they are equal. */
  agreesExactly = false;
  readonly #byRound = new Map<number, { samples: Samples; playing: number }>();
  readonly #endings: { round: number; outcome: Outcome }[] = [];
  #stride?: number;

  constructor(
    readonly condition: Condition,
    private readonly data: StudyData,
    private readonly options: TallyOptions,
  ) {
    this.speakers = new Speakers(condition, data);
    this.means = new Means(condition, data, options.among);
    this.final = new Arm(!data.has.includes("outcomes"));
    for (const stored of data.runs({ condition: condition.name })) {
      const run = this.means.read(withoutPlaceholderGold(stored));
      for (const name of options.among ?? [])
        if (run.agents.includes(name) || run.agentAttributes.group?.includes(name)) this.named.add(name);
      const agents = chosenAgents(run, options.among);
      const outcome = outcomeOf(run, placeOf(run, data), this, agents, options);
      this.final.entries.push(outcome);
      if (hasFailed(run, condition)) addToCount(this.counts, "failed", outcome);
      else if (run.rounds.length > 0) this.#add(run, agents, outcome);
    }
    this.#carryForward();
    const results = this.final.entries.filter(({ kept }) => kept.run);
    // Where nobody is asked in round 0, a deliberation that failed has lost no first answer either.
    if (results.length > 0 && results.every(({ measures }) => measures.firstAccuracyOfAll === undefined))
      for (const { measures } of this.final.entries) measures.firstAccuracyOfAll = undefined;
    for (const outcome of this.final.of("decided").size > 0 ? results : [])
      addToCount(this.counts, "noVerdict", outcome, Number(outcome.measures.decided === undefined));
  }

  /** Accuracy, in the first or the last round, is over fewer answers than were asked for. */
  get lacksAnswers(): boolean {
    return this.final.entries.some(
      ({ measures, kept }) =>
        (measures.accuracyOfAll !== undefined && kept.agents !== 1) ||
        (measures.firstAccuracyOfAll !== undefined && kept.first !== 1),
    );
  }

  /** Those whom `among` names were never asked the study's question. */
  get measuresNobody(): boolean {
    return this.options.among !== undefined && this.final.panelSize === 0;
  }

  get runs(): number {
    return this.counts.runs;
  }

  get byRound(): [round: number, { samples: Samples; playing: number }][] {
    return [...this.#byRound].sort(([a], [b]) => a - b);
  }

  #at(round: number): { samples: Samples; playing: number } {
    return remembered(this.#byRound, round, () => ({ samples: new Samples(), playing: 0 }));
  }

  #add(run: Run, agents: Int32Array, outcome: Outcome): void {
    const { options, means } = this;
    const { item, rounds } = run;
    const { place } = outcome;
    const last = rounds.length - 1;
    const planned = Number(this.condition.spec?.rounds ?? last);
    this.#stride ??= agents.length > LARGE_POPULATION ? Math.max(1, Math.ceil(planned / MOST_ROUNDS_IF_LARGE)) : 1;
    let measured: Measured = outcome;
    for (let round = 0; round <= last; round += this.#stride) {
      // Panels that have settled say the same for many rounds.
      if (round === last && means.ended(run) === run) measured = outcome;
      else if (round === 0 || !areSame(rounds[round], rounds[round - this.#stride]))
        measured = { place, measures: means.kept(measureRound(run, round, agents, options)) };
      const entry = this.#at(round);
      entry.samples.entries.push(measured);
      addToCount(entry, "playing", outcome);
    }
    this.#endings.push({ round: last, outcome });
    Object.assign(outcome.measures, measureRun(this.#withScoredVerdict(run, agents), agents, options, this.data));
    this.scale.add(run);
    addToCount(this.counts, "runs", outcome);
    this.items.add(item);
    if (hasGold(run)) this.graded.add(item);
    if (run.dimensions.length === 0) return;
    addToCount(this.counts, "missing", outcome, outcome.missing);
    this.agreesExactly ||= lacksScale(run, options);
    this.influence.add(run, place, agents, this.#stride);
    if (!hasLabels(run)) this.#addSeen(means.ended(run), agents);
    if (hasGold(run) && last > 0) addFlips(this, run, agents, outcome, options);
  }

  #addSeen({ rounds, dimensions, goldValue }: Run, agents: Int32Array): void {
    const [opinions, size, { seen }] = [rounds[rounds.length - 1], dimensions.length, this];
    for (const agent of answering(opinions, agents, size)) {
      for (let slot = agent * size; slot < (agent + 1) * size; slot++) {
        seen.lowest = Math.min(seen.lowest, opinions[slot]);
        seen.highest = Math.max(seen.highest, opinions[slot]);
        if (goldValue !== undefined)
          seen.largestError = Math.max(seen.largestError, Math.abs(opinions[slot] - goldValue));
      }
    }
  }

  #withScoredVerdict(run: Run, agents: Int32Array): Run {
    const { among, measure } = this.options;
    if (among || agents.length === run.agents.length) return run;
    this.unscored.agents = true;
    if (measure === "verdictAccuracy" || !countsEveryAgent(run, this.condition)) return run;
    this.unscored.verdicts ||= run.decisions.some(({ verdict }) => verdict);
    return { ...run, decisions: [] };
  }

  /** A deliberation that stopped early keeps its last answers. Otherwise late rounds would show the hard items alone. */
  #carryForward(): void {
    if (this.#endings.length === 0) return;
    const latest = this.#endings.reduce((most, { round }) => Math.max(most, round), 0);
    const isOffStride = !this.#byRound.has(latest);
    this.#at(latest);
    for (const ending of this.#endings) {
      if (isOffStride && ending.round === latest) addToCount(this.#at(latest), "playing", ending.outcome);
      for (const [round, { samples }] of this.#byRound) {
        if (round > ending.round || (isOffStride && round === latest)) samples.entries.push(ending.outcome);
      }
    }
  }
}
