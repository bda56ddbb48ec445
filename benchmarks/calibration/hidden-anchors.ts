// How often the anchor verdict is wrong on simulated agents with known dynamics.
import { groupBy, mean, sum } from "@delibera/stats";
import { type Cell, MOST_WRONG_OVER_ALL, measure, meetsTargets, nameOf, type Rates } from "./hidden-anchors/cells.js";
import { panelCells } from "./hidden-anchors/panels.js";
import { syntheticCells } from "./hidden-anchors/synthetic.js";
import { worldCells } from "./hidden-anchors/worlds.js";

export interface Settings {
  quick: boolean;
  seed: number;
  /** Only the cells whose names hold this. */
  only: string;
}

/** Lower seeds were used in setting the method. */
const FIRST_SEED = 2027;

/** Studies in a cell, and the further ones by which a cell that misses a target is judged. */
const STUDIES = { full: [100, 1000], quick: [15, 200] };

/** Nonlinear rules, unequal gains, reporting noise, and the anchors that are hardest to find. */
const QUICK_CELLS =
  /^(logit, (linear|bayes|noisy-report|leader|anchor-weak|anchor-prior), top-5|logit, (sharpen|anchor-weak), likert|additive, (fj, noisy|anchor, exact)), 10×3$/;

const percent = (share: number | null): string => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function printHeading(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map(() => "---"));
}

function printSummary(results: (Cell & Rates)[]): void {
  printHeading(
    "Generator",
    "Answers",
    "Truth",
    "Cells",
    "Wrong",
    "Wrong, worst cell",
    "Covered",
    "Covered, worst cell",
  );
  const keyOf = ({ generator, form, beta }: Cell): string => `${generator} | ${form} | ${beta ? "anchor" : "none"}`;
  for (const [key, cells] of groupBy(results, keyOf)) {
    const [wrong, covered] = [cells.map((cell) => cell.wrong), cells.map((cell) => cell.covered)];
    printRow(key, cells.length, ...[mean(wrong), Math.max(...wrong), mean(covered), Math.min(...covered)].map(percent));
  }
}

/** Prints the figures, and gives a line for each target that they miss. */
export async function calibrateAnchors({ quick, seed, only }: Settings): Promise<string[]> {
  const [first, further] = STUDIES[quick ? "quick" : "full"];
  const cells = [...worldCells(), ...syntheticCells(), ...panelCells()].filter(
    (cell) => nameOf(cell).includes(only) && (!quick || QUICK_CELLS.test(nameOf(cell))),
  );
  if (cells.length === 0) return [];
  const misses: string[] = [];
  console.log("\nThe anchor verdict, on simulated agents");
  printHeading("Cell", "True gain", "Studies", "Right", "Wrong", "Covered", "Mean estimate");
  const results: (Cell & Rates)[] = [];
  for (const cell of cells) {
    const report = async (from: number, count: number): Promise<Rates> => {
      const rates = await measure(cell, FIRST_SEED + seed, from, count);
      const { right, wrong, covered, estimate } = rates;
      printRow(nameOf(cell), cell.beta, count, ...[right, wrong, covered].map(percent), estimate?.toFixed(3) ?? "–");
      return rates;
    };
    let rates = await report(0, first);
    if (!meetsTargets(cell, rates)) rates = await report(first, further);
    if (!meetsTargets(cell, rates)) {
      misses.push(`${nameOf(cell)}: right in ${percent(rates.right)}, wrong in ${percent(rates.wrong)}`);
    }
    results.push({ ...cell, ...rates });
  }
  printSummary(results);
  for (const [generator, own] of groupBy(results, (cell) => cell.generator)) {
    const wrong = own.filter(({ beta }) => beta === 0).map((cell) => cell.wrong);
    const rate = sum(wrong) / wrong.length;
    if (rate > MOST_WRONG_OVER_ALL) misses.push(`${generator}: ${percent(rate)} of all studies get a false anchor`);
  }
  return misses;
}
