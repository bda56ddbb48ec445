import { Random } from "../../random.js";
import { pulls } from "../../sparse-rows.js";
import { clamp } from "../clamp.js";
import { firstAnswers } from "../steps.js";
import type { LatentModel } from "./latent-fit.js";
import type { Panel, PanelRun } from "./panel.js";
import { isExact, roundAnswer } from "./rounding.js";

const POOL = 1 << 16;
let pool: Float64Array | undefined;

/** Normal draws cost more than the rest of a simulation, so agents read stretches of one pool at random offsets. */
function normalPool(): Float64Array {
  if (!pool) {
    const random = new Random("normal pool");
    pool = Float64Array.from({ length: POOL }, () => random.normal());
  }
  return pool;
}

interface Source {
  run: PanelRun;
  start: Float64Array;
  /** The hidden gain times the anchor. */
  drift: Float64Array;
  /** Each cell's spread of noise, amodelt the average. */
  spread: Float64Array;
}

/** Each cell's count, sum and sum of squares of the residuals of `model`. */
function residualsOf(
  { rounds, graphs }: PanelRun,
  first: Float64Array,
  size: number,
  model: LatentModel,
): Float64Array[] {
  const [counts, sums, squares, pull] = [0, 1, 2, 3].map(() => new Float64Array(first.length));
  for (let step = 0; step < rounds.length - 1; step++) {
    const now = rounds[step];
    pulls(graphs[step], now, size, pull);
    for (let cell = 0; cell < now.length; cell++) {
      const expected =
        model.alpha * pull[cell] + model.ownBeta * (first[cell] - now[cell]) - model.hiddenBeta * now[cell];
      const residual = rounds[step + 1][cell] - now[cell] - expected;
      if (Number.isNaN(residual)) continue;
      counts[cell]++;
      sums[cell] += residual;
      squares[cell] += residual * residual;
    }
  }
  return [counts, sums, squares];
}

/** Pools `values / counts` by a key, and reads it back for any run and cell. */
function pooled(
  values: Float64Array[],
  counts: Float64Array[],
  keyCount: number,
  keyOf: (run: number, cell: number) => number,
): Float64Array[] {
  const totals = new Float64Array(2 * keyCount);
  for (let run = 0; run < values.length; run++) {
    for (let cell = 0; cell < values[run].length; cell++) {
      if (counts[run][cell] === 0) continue;
      const key = keyOf(run, cell);
      totals[2 * key] += values[run][cell];
      totals[2 * key + 1] += counts[run][cell];
    }
  }
  return values.map((cells, run) => {
    const means = new Float64Array(cells.length);
    for (let cell = 0; cell < means.length; cell++) {
      const key = keyOf(run, cell);
      means[cell] = totals[2 * key] / totals[2 * key + 1] || 0;
    }
    return means;
  });
}

function sourcesOf({ runs, seatCount, scales }: Panel, model: LatentModel): Source[] {
  const size = scales.length;
  const place = (run: number, cell: number): number => runs[run].seats[Math.floor(cell / size)] * size + (cell % size);
  const byPlace = (values: Float64Array[], counts: Float64Array[]): Float64Array[] =>
    pooled(values, counts, seatCount * size, place);
  const firsts = runs.map(({ rounds }) => firstAnswers(rounds));
  const residuals = runs.map((run, index) => residualsOf(run, firsts[index], size, model));
  const [counts, sums, rawSquares] = [0, 1, 2].map((part) => residuals.map((parts) => parts[part]));
  const drifts = model.hiddenBeta === 0 ? sums.map(({ length }) => new Float64Array(length)) : byPlace(sums, counts);
  const squares = rawSquares.map((cells, run) =>
    cells.map((square, cell) => {
      const drift = drifts[run][cell];
      return Math.max(0, square - 2 * drift * sums[run][cell] + counts[run][cell] * drift * drift);
    }),
  );

  // Noise differs by dimension, and by agent within a run: some never move, and some jump by orders of magnitude.
  const overall = pooled(squares, counts, 1, () => 0)[0][0];
  const ofDimension = pooled(squares, counts, size, (_, cell) => cell % size);
  const firstAgent = runs.map((_, run) => runs.slice(0, run).reduce((total, { seats }) => total + seats.length, 0));
  const agentCount = runs.reduce((total, { seats }) => total + seats.length, 0);
  const ofAgent = pooled(squares, counts, agentCount, (run, cell) => firstAgent[run] + Math.floor(cell / size));

  // First answers differ between replicates partly through reporting noise, which the simulation adds again.
  const answered = firsts.map((first) => first.map((value) => Number(!Number.isNaN(value))));
  const centres = byPlace(firsts, answered);
  const deviations = firsts.map((first, run) => first.map((value, cell) => (value - centres[run][cell]) ** 2));
  const variance = (pooled(deviations, answered, 1, () => 0)[0][0] * runs.length) / Math.max(1, runs.length - 1);
  const kept = Math.sqrt(clamp(1 - model.reportingVariance / variance || 0, 0, 1));
  return runs.map((run, index) => ({
    run,
    start: firsts[index].map((value, cell) => centres[index][cell] + kept * (value - centres[index][cell])),
    drift: drifts[index],
    spread: ofDimension[index].map((square, cell) => Math.sqrt(square * ofAgent[index][cell]) / overall || 0),
  }));
}

/** Simulates an item's replicates with their own graphs, gaps and rounding. */
export class Simulator {
  /** The latest simulation, in the panel's units. Each draw overwrites it. */
  readonly runs: PanelRun[];
  readonly #panel: Panel;
  readonly #model: LatentModel;
  readonly #sources: Source[];
  readonly #stepNoise: number;
  readonly #reportingNoise: number;
  readonly #latent: Float64Array[];
  readonly #pull: Float64Array;
  readonly #answer: Float64Array;

  constructor(panel: Panel, model: LatentModel) {
    this.#panel = panel;
    this.#model = model;
    this.#sources = sourcesOf(panel, model);
    this.#stepNoise = Math.sqrt(Math.max(0, model.stepVariance + Math.min(0, model.reportingVariance)));
    this.#reportingNoise = Math.sqrt(Math.max(0, model.reportingVariance));
    this.runs = panel.runs.map((run) => ({ ...run, rounds: run.rounds.map((opinions) => opinions.slice()) }));
    this.#latent = this.#sources.map(({ start }) => start.slice());
    this.#pull = new Float64Array(panel.seatCount * panel.scales.length);
    this.#answer = new Float64Array(panel.scales.length);
  }

  draw(random: Random): PanelRun[] {
    const { alpha, ownBeta, hiddenBeta } = this.#model;
    const normals = normalPool();
    const size = this.#answer.length;
    const pull = this.#pull;
    const stepNoise = this.#stepNoise;
    const reportingNoise = this.#reportingNoise;
    const exact = isExact(this.#panel.rounding);
    for (let index = 0; index < this.runs.length; index++) {
      const { run, start, drift, spread } = this.#sources[index];
      const latent = this.#latent[index];
      latent.set(start);
      for (let round = 0; round < run.rounds.length; round++) {
        const observed = run.rounds[round];
        const reported = this.runs[index].rounds[round];
        if (round > 0) pulls(run.graphs[round - 1], latent, size, pull);
        for (const agent of run.byName) {
          let at = random.uint32() & (POOL - 1);
          for (let dimension = 0, cell = agent * size; dimension < size; dimension++, cell++, at += 2) {
            let x = latent[cell];
            if (round > 0) {
              const noise = stepNoise * spread[cell] * normals[at & (POOL - 1)];
              x += alpha * (pull[cell] || 0) + ownBeta * (start[cell] - x) + drift[cell] - hiddenBeta * x + noise;
              latent[cell] = x;
            }
            // A missing answer stays missing.
            const gap = observed[cell] * 0;
            reported[cell] = x + gap + reportingNoise * spread[cell] * normals[(at + 1) & (POOL - 1)];
          }
          if (!exact) this.#round(reported, agent * size);
        }
      }
    }
    return this.runs;
  }

  #round(reported: Float64Array, from: number): void {
    const { scales, rounding } = this.#panel;
    const answer = this.#answer;
    for (let index = 0; index < answer.length; index++) answer[index] = reported[from + index] * scales[index];
    roundAnswer(answer, rounding);
    for (let index = 0; index < answer.length; index++) reported[from + index] = answer[index] / scales[index];
  }
}
