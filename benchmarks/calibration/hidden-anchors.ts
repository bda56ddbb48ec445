// How often the analyzers `anchor` and `hull` are wrong on simulated data with known dynamics.
// npx tsx benchmarks/calibration/hidden-anchors.ts [--items 1000] [--seed 1] [--only TEXT]
import { parseArgs } from "node:util";
import { measure } from "./hidden-anchors/measure.js";
import { type Design, PAPER_DESIGN, type Truth } from "./hidden-anchors/synthetic.js";

const { values } = parseArgs({
  options: {
    items: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});

const THREE: Truth[] = ["degroot", "friedkin-johnsen", "anchor"];
const CASES: [name: string, changes: Partial<Design>, truths: Truth[]][] = [
  ["clean", {}, [...THREE, "afresh"]],
  ["reporting noise", { reporting: 0.03 }, THREE],
  ["top-5 lists", { lists: "reported" }, [...THREE, "afresh"]],
  ["top-5 lists, fed back", { lists: "fed-back" }, THREE],
  ["top-5 of 42, reporting noise", { lists: "reported", classes: 42, reporting: 0.015, noise: 0.015 }, THREE],
  ["15% missing, reporting noise", { gaps: 0.15, reporting: 0.03 }, THREE.slice(1)],
  ["personas", { personas: true }, THREE.slice(1)],
  ["personas, reporting noise", { personas: true, reporting: 0.03 }, THREE.slice(1)],
  ["heavy tails, reporting noise", { heavyTails: true, reporting: 0.03 }, THREE.slice(1)],
  ["two replicates, reporting noise", { replicates: 2, reporting: 0.03 }, THREE.slice(1)],
  ["12 agents, 2 classes, reporting noise", { agents: 12, classes: 2, reporting: 0.03 }, THREE.slice(1)],
  ["anchors at the mean first answer", { anchorsAtCentre: true }, ["anchor"]],
  ["anchors that move", { anchorsMoveAfter: 3 }, ["anchor"]],
  ["one replicate", { replicates: 1 }, ["degroot"]],
  ["one replicate, two rounds", { replicates: 1, steps: 1 }, ["degroot"]],
];

let hasHeading = false;
for (const [name, changes, truths] of CASES.filter(([name]) => name.includes(values.only))) {
  for (const truth of truths) {
    const figures = await measure({ ...PAPER_DESIGN, ...changes, truth }, Number(values.items), Number(values.seed));
    if (!hasHeading) console.log(["data", "truth", ...Object.keys(figures)].join(" | "));
    hasHeading = true;
    console.log([name, truth, ...Object.values(figures).map((value) => value?.toFixed(3) ?? "–")].join(" | "));
  }
}
