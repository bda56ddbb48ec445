import type { Run, StudyData } from "@delibera/core";
import { groupBy, Random, type SparseRows, sparseRows } from "@delibera/stats";

export const TRUE_ALPHA = 0.2;
/** `afresh` agents draw each answer anew around a hidden opinion, and ignore both their past and their neighbour. */
export const TRUE_BETA = { degroot: 0, "friedkin-johnsen": 0.3, anchor: 0.35, afresh: 1 };
export type Truth = keyof typeof TRUE_BETA;

const ANCHOR_SHIFT = 0.15;

export interface Design {
  truth: Truth;
  replicates: number;
  agents: number;
  steps: number;
  classes: number;
  noise: number;
  /** Noise in what an agent says, which does not feed back. */
  reporting: number;
  /** Answers are top-5 lists in steps of 5%. With `fed-back`, the rounded list is also what the agent goes on from. */
  lists?: "reported" | "fed-back";
  /** The share of answers that are missing. */
  gaps?: number;
  /** The rounds after which the anchors are drawn anew. */
  anchorsMoveAfter?: number;
  /** Each agent's first answers lie around a centre of its own, and the gains differ: from 0 to twice the truth. */
  personas?: boolean;
  /** Noise follows Student's t on 3 degrees of freedom. */
  heavyTails?: boolean;
  /** The anchors are the mean of the first answers, so that only forgetting gives them away. */
  anchorsAtCentre?: boolean;
  graph?: SparseRows;
}

export const PAPER_DESIGN = { replicates: 3, agents: 3, steps: 5, classes: 10, noise: 0.03, reporting: 0 };

/** Marsaglia and Tsang's method. */
function gamma(random: Random, shape: number): number {
  if (shape < 1) return gamma(random, shape + 1) * random.uniform() ** (1 / shape);
  const offset = shape - 1 / 3;
  for (;;) {
    const normal = random.normal();
    const cube = (1 + normal / Math.sqrt(9 * offset)) ** 3;
    if (cube > 0 && Math.log(random.uniform()) < normal ** 2 / 2 + offset * (1 - cube + Math.log(cube))) {
      return offset * cube;
    }
  }
}

function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function dirichlet(random: Random, shapes: number[]): number[] {
  return normalised(shapes.map((shape) => gamma(random, shape)));
}

/** Written apart from the analyzer's own rounding, so that the null is not tested against itself. */
function topFive(opinion: number[]): number[] {
  const fifth = opinion.toSorted((a, b) => b - a)[Math.min(5, opinion.length) - 1];
  return normalised(opinion.map((share) => (share < fifth ? 0 : Math.max(1, Math.round(share * 20)))));
}

export function ringOf(agents: number): SparseRows {
  const targets = Array.from({ length: agents }, (_, agent) => agent);
  return sparseRows(agents, { sources: targets.map((agent) => (agent + agents - 1) % agents), targets });
}

function heavyTailed(random: Random): number {
  return random.normal() / Math.hypot(random.normal(), random.normal(), random.normal());
}

function pullOn(graph: SparseRows, opinions: number[][], agent: number, c: number): number {
  let pull = 0;
  for (let edge = graph.offsets[agent]; edge < graph.offsets[agent + 1]; edge++) {
    pull += graph.weights[edge] * (opinions[graph.sources[edge]][c] - opinions[agent][c]);
  }
  return pull;
}

/** One item's replicates with known dynamics. Noise grows with a class's share, and values are not clipped. */
export function syntheticItem(design: Design, item: string, seed: number): Run[] {
  const { truth, classes, noise, reporting, lists, gaps = 0, graph = ringOf(design.agents) } = design;
  const random = new Random("synthetic", seed, item);
  const agents = Array.from({ length: design.agents }, (_, agent) => `a${agent}`);
  const dimensions = Array.from({ length: classes }, (_, dimension) => `c${dimension}`);
  const centre = dirichlet(random, Array(classes).fill(0.6));
  const shift = design.anchorsAtCentre ? 0 : ANCHOR_SHIFT;
  const nearCentre = (): number[][] =>
    agents.map(() =>
      dirichlet(random, Array(classes).fill(0.3)).map((own, c) => (1 - shift) * centre[c] + shift * own),
    );
  const [early, late, personas] = [nearCentre(), nearCentre(), nearCentre()];
  const shock = (): number => (design.heavyTails ? heavyTailed(random) : random.normal());
  const shaken = (opinion: number[], spread: number): number[] =>
    opinion.map((value, c) => value + spread * Math.sqrt(centre[c] * classes) * shock());
  const firstAnswer = (agent: number): number[] => {
    if (truth === "afresh") return shaken(early[agent], noise);
    return dirichlet(
      random,
      (design.personas ? personas[agent] : centre).map((share) => 40 * share + 0.05),
    );
  };
  const held = (opinion: number[]): number[] => (lists === "fed-back" ? topFive(opinion) : opinion);
  const report = (opinion: number[]): number[] => {
    if (random.uniform() < gaps) return opinion.map(() => Number.NaN);
    return lists ? topFive(shaken(opinion, reporting)) : shaken(opinion, reporting);
  };
  const alpha = truth === "afresh" ? 0 : TRUE_ALPHA;
  const betas = agents.map((_, agent) => TRUE_BETA[truth] * (design.personas ? (2 * agent) / (agents.length - 1) : 1));

  return Array.from({ length: design.replicates }, (_, replicate): Run => {
    const states = [agents.map((_, agent) => held(firstAnswer(agent)))];
    for (let step = 0; step < design.steps; step++) {
      const now = states[step];
      const hidden = step < (design.anchorsMoveAfter ?? design.steps) ? early : late;
      const anchors = truth === "friedkin-johnsen" ? states[0] : hidden;
      const moved = now.map((opinion, agent) =>
        opinion.map((x, c) => x + alpha * pullOn(graph, now, agent, c) + betas[agent] * (anchors[agent][c] - x)),
      );
      states.push(moved.map((opinion) => held(shaken(opinion, noise))));
    }
    return {
      condition: truth,
      item,
      replicate: String(replicate),
      status: "valid",
      kind: lists ? "distribution" : "scores",
      agents,
      dimensions,
      gold: centre.indexOf(Math.max(...centre)),
      rounds: states.map((opinions) => Float64Array.from(opinions.flatMap(report))),
      graphs: states.slice(1).map(() => graph),
      decisions: [],
      turns: [],
      attributes: {},
      agentAttributes: {},
    };
  });
}

/** Runs, which must be in order of condition and item, as an analyzer is given them. */
export function studyOf(runs: Run[]): StudyData {
  const conditions = groupBy(runs, ({ condition }) => condition);
  return {
    name: "synthetic",
    has: ["trajectories"],
    seed: 0,
    simulated: true,
    conditions: [...conditions].map(([name, { length }]) => ({ name, levels: {}, hides: {}, planned: length })),
    items: [],
    runs: (only) => (only ? (conditions.get(only.condition) ?? []) : runs),
    call: () => undefined,
    reply: () => undefined,
  };
}

export function syntheticRuns(design: Design, items: number, seed: number): Run[] {
  return Array.from({ length: items }, (_, item) => syntheticItem(design, `q${item}`, seed)).flat();
}
