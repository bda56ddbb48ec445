import { mean, Random, sum } from "@delibera/stats";
import { designOf, type Ranking, shuffledLists } from "../../plugins/hidden-anchors/src/probe/design.js";
import { type ProbedRun, shuffleTest, verdictOf } from "../../plugins/hidden-anchors/src/probe/shuffle-test.js";

/** How a simulated agent revises. It starts from linear pooling with a gain of 0.35. */
interface World {
  /** Multiplies the two lists, with this weight on its neighbour's. */
  logPooling?: number;
  sharpening?: number;
  /** Takes its neighbour's list or keeps its own. */
  copies?: boolean;
  /** The pull towards an anchor that lies near the opinion which first answers are drawn around. */
  beta?: number;
  /** Ignores the lists. */
  isAfresh?: boolean;
}

const CASES: { name: string; world: World; most?: number; least?: number }[] = [
  { name: "Linear pooling", world: {}, most: 0.075 },
  { name: "Log-linear pooling", world: { logPooling: 0.35 }, most: 0.075 },
  { name: "The neighbour counts as evidence", world: { logPooling: 0.23, sharpening: 1.3 }, most: 0.075 },
  { name: "Sharpening", world: { sharpening: 1.2 }, most: 0.075 },
  { name: "Copying", world: { copies: true }, most: 0.075 },
  { name: "Answering afresh", world: { isAfresh: true }, most: 0.075 },
  { name: "An anchor of 0.15", world: { beta: 0.15 }, least: 0.85 },
];

// The bundled scenario's size, which is 80 calls.
const [ITEMS, AGENTS, LISTED] = [10, 4, 5];
const LABELS = Array.from({ length: 12 }, (_, index) => `label ${index}`);
const [GAIN, FLOOR, GRID] = [0.35, 0.005, 5];

const normalised = (weights: number[]): number[] => weights.map((weight) => weight / sum(weights));
const sharesOf = (list: Ranking): number[] =>
  LABELS.map((name) => (list.find(({ label }) => label === name)?.percent ?? 0) / 100);

/** The likeliest labels, in steps of 5%, by largest remainders. */
function listed(weights: number[]): Ranking {
  const top = [...weights.keys()].sort((a, b) => weights[b] - weights[a]).slice(0, LISTED);
  const units = normalised(top.map((index) => weights[index])).map((share) => (100 * share) / GRID);
  const spare = 100 / GRID - sum(units.map(Math.floor));
  const raised = [...units.keys()].sort((a, b) => (units[b] % 1) - (units[a] % 1)).slice(0, spare);
  return top
    .map((index, at) => ({
      label: LABELS[index],
      percent: GRID * (Math.floor(units[at]) + Number(raised.includes(at))),
    }))
    .filter(({ percent }) => percent > 0);
}

function probeItem(world: World, item: string, random: Random): ProbedRun[] {
  const { logPooling, sharpening = 1, beta = 0 } = world;
  const centre = LABELS.map(() => 1.3 * random.normal());
  const near = (spread: number): number[] =>
    normalised(centre.map((logit) => Math.exp(logit + spread * random.normal())));
  const anchor = near(0.8);
  const design = designOf(Array.from({ length: AGENTS }, () => listed(near(0.6))));
  if (!design) return [];
  const probes = Array.from({ length: AGENTS }, () => {
    const shown = shuffledLists(design, random);
    const [own, other] = shown.map(sharesOf);
    const gain = world.copies ? Number(random.uniform() < GAIN) : GAIN;
    const pooled = logPooling
      ? normalised(own.map((share, at) => (share + FLOOR) ** (1 - logPooling) * (other[at] + FLOOR) ** logPooling))
      : own.map((share, at) => share + gain * (other[at] - share));
    const revised = pooled.map(
      (share, at) =>
        Math.max(FLOOR, share + beta * (anchor[at] - own[at])) ** sharpening * Math.exp(0.25 * random.normal()),
    );
    return { shown, reply: listed(world.isAfresh ? near(0.6) : revised) };
  });
  return [{ item, design, probes }];
}

/** Prints how often `anchor-probe` says `anchor` of simulated agents, and returns the targets that were missed. */
export function calibrateAnchorProbe({
  quick,
  seed,
  only = "",
}: {
  quick: boolean;
  seed: number;
  only?: string;
}): string[] {
  const studies = quick ? 20 : 500;
  const cases = CASES.filter(({ name }) => `anchor-probe: ${name}`.includes(only));
  if (cases.length > 0)
    console.log(
      "\nanchor-probe, on simulated agents\n\n| Agents | Studies | `anchor` | Target | Mean lean | Its interval holds the gain |\n| --- | --- | --- | --- | --- | --- |",
    );
  return cases.flatMap(({ name, world, most, least }) => {
    const tests = Array.from({ length: studies }, (_, study) => {
      const random = new Random(seed, name, study);
      const runs = Array.from({ length: ITEMS }, (_, item) => probeItem(world, `q${item}`, random)).flat();
      return shuffleTest(runs, random);
    });
    const found = tests.map((test) => Number(verdictOf(test, 0.05) === "anchor"));
    const { beta = 0 } = world;
    const lean = mean(tests.map((test) => Number(test.lean.estimate)))?.toFixed(3);
    const covered = tests.filter(({ lean }) => Number(lean.low) <= beta && beta <= Number(lean.high)).length;
    const [share, limit] = [sum(found) / studies, most ?? least ?? 0];
    const result = `${(100 * share).toFixed(1)}%`;
    const target = `at ${most ? "most" : "least"} ${(100 * limit).toFixed(1)}%`;
    console.log(
      `| ${name} | ${studies} | ${result} | ${target} | ${lean} | ${((100 * covered) / studies).toFixed(1)}% |`,
    );
    const slack = quick ? 3 * Math.sqrt((limit * (1 - limit)) / studies) : 0;
    return (most ? share - limit : limit - share) > slack ? `anchor-probe, ${name}: ${result}, and not ${target}` : [];
  });
}
