import { pulls, Random, sparseRows } from "@delibera/stats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  anchorsOf,
  bootstrapAnchorFit,
  countTransitions,
  DYNAMICS_MODELS,
  equilibriumOf,
  escapeMargin,
  fitModel,
  heldOutScores,
  momentsOf,
  openLoop,
  resamplingPlan,
  rSquared,
  stepsOf,
} from "./index.js";

const names = (count) => Array.from({ length: count }, (_, index) => `n${index}`);
const uniform = (random, length) => Float64Array.from({ length }, () => random.uniform());

/** Each agent hears the one before it and, by chance, others, with uneven weights. */
function randomGraph(random, agents) {
  const edges = { sources: [], targets: [], weights: [] };
  for (let target = 0; target < agents; target++) {
    for (let source = 0; source < agents; source++) {
      if (source === target || ((source + 1) % agents !== target && random.uniform() < 0.6)) continue;
      edges.sources.push(source);
      edges.targets.push(target);
      edges.weights.push(0.2 + random.uniform());
    }
  }
  return sparseRows(agents, edges);
}

function simulate({ seed, agents, size, steps }, { noise = 0, gaps = 0, fixed = false, toFirst = false } = {}) {
  const random = new Random(seed);
  const alpha = 0.1 + 0.3 * random.uniform();
  const betas = uniform(random, agents).map((draw) => 0.1 + 0.4 * draw);
  const rounds = [uniform(random, agents * size)];
  const anchors = toFirst ? rounds[0] : uniform(random, agents * size);
  const graphs = [];
  for (let step = 0; step < steps; step++) {
    graphs.push(fixed && step > 0 ? graphs[0] : randomGraph(random, agents));
    const pull = pulls(graphs[step], rounds[step], size);
    const moved = (x, cell) => x + alpha * pull[cell] + betas[Math.floor(cell / size)] * (anchors[cell] - x);
    rounds.push(rounds[step].map((x, cell) => moved(x, cell) + noise * random.normal()));
  }
  const said = rounds.map((opinions) => opinions.map((x) => (random.uniform() < gaps ? Number.NaN : x)));
  return { run: { agents: names(agents), dimensions: names(size), rounds: said, graphs }, alpha, betas, anchors };
}

const fittable = (run) => ({ steps: stepsOf(run), moments: momentsOf(stepsOf(run)) });
function fitted(run, model = "anchor") {
  const { steps, moments } = fittable(run);
  const fit = fitModel(moments, model);
  return { ...fit, r2: rSquared(fit, steps) };
}
const near = (values, digits = 7) => [...values].map((x) => (Number.isNaN(x) ? x : expect.closeTo(x, digits)));

const designs = fc.record({
  seed: fc.nat(),
  agents: fc.integer({ min: 3, max: 6 }),
  size: fc.integer({ min: 1, max: 4 }),
  steps: fc.integer({ min: 4, max: 9 }),
});
const forAll = (check, numRuns = 40) => fc.assert(fc.property(designs, check), { seed: 1, numRuns });

describe("the nested fits, on weighted graphs that change by round", () => {
  it("give back the parameters of noiseless data", () =>
    forAll((design) => {
      const { run, alpha, betas, anchors } = simulate(design);
      const fit = fitted(run);
      expect([fit.alpha, fit.r2, ...fit.betas, ...anchorsOf(fit)]).toEqual(near([alpha, 1, ...betas, ...anchors]));
      const own = simulate(design, { toFirst: true });
      const { alpha: found, betas: foundBetas } = fitted(own.run, "friedkin-johnsen");
      expect([found, ...foundBetas]).toEqual(near([own.alpha, ...own.betas]));
    }));

  it("order R² as anchor ≥ Friedkin–Johnsen ≥ DeGroot, gaps or not", () =>
    forAll((design) => {
      const { run } = simulate(design, { noise: 0.1, gaps: 0.1 * (design.seed % 2) });
      const [degroot, friedkinJohnsen, anchor] = DYNAMICS_MODELS.map((model) => fitted(run, model).r2);
      expect(anchor).toBeGreaterThan(friedkinJohnsen - 1e-12);
      expect(friedkinJohnsen).toBeGreaterThan(degroot - 1e-12);
    }));

  it("leave gains alone when values are rescaled or shifted", () =>
    forAll((design) => {
      const { run } = simulate(design, { noise: 0.1 });
      for (const change of [(x) => 1e9 * x, (x) => -1e-9 * x, (x) => x + 1e4]) {
        const [plain, changed] = [run, { ...run, rounds: run.rounds.map((round) => round.map(change)) }].map((r) =>
          fitted(r),
        );
        expect([changed.alpha, changed.r2, ...changed.betas]).toEqual(near([plain.alpha, plain.r2, ...plain.betas]));
      }
    }));

  it("drop only the transitions that a missing answer touches", () => {
    const { run, alpha, betas } = simulate({ seed: 1, agents: 3, size: 2, steps: 8 }, { fixed: true });
    const ring = sparseRows(3, { sources: [2, 0, 1], targets: [0, 1, 2] });
    run.rounds[3].fill(Number.NaN, 0, 2);
    // The agent's step in and its step out, and the step of the one agent that hears only it.
    expect(countTransitions(stepsOf({ ...run, graphs: run.graphs.map(() => ring) }))).toEqual({ used: 21, dropped: 3 });
    run.rounds[3].fill(Number.NaN);
    const fit = fitted(run);
    expect([fit.alpha, ...fit.betas]).toEqual(near([alpha, ...betas]));
  });

  it("cannot predict an agent that no other replicate has", () => {
    const runs = [1, 2].map((seed) => simulate({ seed, agents: 3, size: 2, steps: 5 }, { noise: 0.1 }).run);
    runs[1].agents = ["n0", "n1", "stranger"];
    const { degroot, ...others } = heldOutScores(runs.map(fittable));
    expect([Number.isFinite(degroot), ...Object.values(others)]).toEqual([true, Number.NaN, Number.NaN]);
  });
});

describe("running a fit forward", () => {
  it("never escapes with a convex rule, whatever the data did", () =>
    forAll((design) => {
      const { run } = simulate(design, { noise: 0.3 });
      for (const model of ["degroot", "friedkin-johnsen"]) {
        expect(escapeMargin(openLoop(run, fitted(run, model)), design.size, 0)).toBeLessThan(1e-12);
      }
    }));

  it("retraces noiseless Friedkin–Johnsen data", () => {
    const { run } = simulate({ seed: 2, agents: 4, size: 2, steps: 6 }, { toFirst: true });
    expect([...openLoop(run, fitted(run, "friedkin-johnsen"))[6]]).toEqual(near(run.rounds[6]));
  });

  it("predicts from six rounds where the run is after 300", () =>
    forAll((design) => {
      const { run } = simulate({ ...design, size: 3, steps: 300 }, { fixed: true });
      const { stable, opinions } = equilibriumOf(fitted({ ...run, rounds: run.rounds.slice(0, 6) }), run.graphs[0]);
      expect([stable, ...opinions]).toEqual([true, ...near(run.rounds[300], 6)]);
    }, 10));

  it("keeps an agent that never moves where it is, and draws its followers to it", () => {
    const graph = sparseRows(2, { sources: [0], targets: [1] });
    const { run } = simulate({ seed: 2, agents: 2, size: 1, steps: 3 });
    const rounds = [0, 0.5, 0.75, 0.875].map((follower) => Float64Array.of(1, follower));
    const fit = {
      ...fitted({ ...run, rounds, graphs: [graph, graph, graph] }),
      alpha: 0.5,
      betas: Float64Array.of(Number.NaN, 0),
    };
    expect([...equilibriumOf(fit, graph).opinions]).toEqual(near([1, 1]));
  });

  it("calls a fit unstable when deviations grow", () => {
    const { run } = simulate({ seed: 2, agents: 2, size: 1, steps: 3 });
    const fit = { ...fitted(run), alpha: 0.9, betas: Float64Array.of(0.5, 0.5) };
    expect(equilibriumOf(fit, run.graphs[0])).toMatchObject({ stable: false, spectralRadius: expect.closeTo(1.3, 9) });
  });
});

describe("the bootstrap", () => {
  /** One whole fit per resample, and a full sort. */
  function plainBootstrap(steps, resamples, random) {
    const count = steps.change.length;
    const draws = Array.from({ length: resamples }, () => {
      const drawn = Array.from({ length: count }, () => random.integer(count));
      const [before, pull, change] = ["before", "pull", "change"].map((part) => drawn.map((step) => steps[part][step]));
      const fit = fitModel(momentsOf({ ...steps, before, pull, change }), "anchor");
      return [fit.alpha, ...fit.betas, ...anchorsOf(fit)];
    });
    const columns = draws[0].map((_, at) =>
      Float64Array.from(draws, (draw) => draw[at])
        .filter(Number.isFinite)
        .sort(),
    );
    const ends = columns.flatMap((sorted) => [0.025, 0.975].map((share) => sorted[Math.floor(share * sorted.length)]));
    return { ends: ends.map((end) => end ?? Number.NaN), dropped: columns.map(({ length }) => resamples - length) };
  }

  it("equals refitting each resample, with gaps and an agent that never moves", () =>
    forAll((design) => {
      const { run } = simulate(design, { noise: 0.1, gaps: 0.1 * (design.seed % 2) });
      for (const opinions of design.seed % 3 === 0 ? run.rounds : []) opinions.fill(0.3, 0, design.size);
      const { steps, moments } = fittable(run);
      const fast = bootstrapAnchorFit(steps, moments, resamplingPlan(design.steps, 200, new Random(7)));
      const { ends, dropped } = plainBootstrap(steps, 200, new Random(7));
      expect([...fast.alpha, ...fast.betas, ...fast.anchors]).toEqual(near(ends, 5));
      expect([fast.droppedAlpha, ...fast.droppedBetas]).toEqual(dropped.slice(0, 1 + design.agents));
    }, 20));

  it("equals it too on a long run of many cells, some with gaps", () => {
    const { run } = simulate({ seed: 1, agents: 3, size: 11, steps: 23 }, { noise: 0.1 });
    run.rounds[7][5] = Number.NaN;
    const { steps, moments } = fittable(run);
    const fast = bootstrapAnchorFit(steps, moments, resamplingPlan(23, 1000, new Random(7)));
    expect([...fast.alpha, ...fast.betas, ...fast.anchors]).toEqual(
      near(plainBootstrap(steps, 1000, new Random(7)).ends, 8),
    );
  });
});
