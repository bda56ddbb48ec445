// Measures how often verdicts are wrong on simulated agents, and exits with 1 if a target is missed.
// npm run calibrate -- [--quick] [--seed 0] [--only TEXT]
import { parseArgs } from "node:util";
import { calibrateAnchorProbe } from "./anchor-probe.js";
import { calibrateContrasts } from "./contrasts.js";
import { calibrateAnchors } from "./hidden-anchors.js";
import { calibrateUntilDecided } from "./until-decided.js";

const { values } = parseArgs({
  options: {
    quick: { type: "boolean", default: false },
    seed: { type: "string", default: "0" },
    only: { type: "string", default: "" },
  },
});
const settings = { ...values, seed: Number(values.seed) };
if (!Number.isInteger(settings.seed)) throw new Error(`--seed must be a whole number, and is "${values.seed}".`);

const misses = [
  ...(await calibrateAnchors(settings)),
  ...calibrateAnchorProbe(settings),
  ...(await calibrateContrasts(settings)),
  ...(await calibrateUntilDecided(settings)),
];
console.log(misses.length === 0 ? "\nNo target was missed." : `\nMissed:\n${misses.join("\n")}`);
process.exitCode = misses.length === 0 ? 0 : 1;
