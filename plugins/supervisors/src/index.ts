import type { Plugin } from "@delibera/core";
import { mean, median } from "./averages.js";
import { judge } from "./judge.js";
import { convergence, fixedRounds } from "./stopping.js";
import { approval, borda, confidenceWeighted, cumulative, plurality, supermajority, unanimity } from "./votes.js";

export const plugins: Plugin[] = [
  fixedRounds,
  convergence,
  median,
  mean,
  plurality,
  supermajority,
  unanimity,
  approval,
  borda,
  cumulative,
  confidenceWeighted,
  judge,
];
