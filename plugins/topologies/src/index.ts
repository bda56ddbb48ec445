import type { Plugin } from "@delibera/core";
import { byOpinion } from "./by-opinion.js";
import { classic, edges, file } from "./given.js";
import { barabasiAlbert, erdosRenyi, stochasticBlocks, wattsStrogatz } from "./random.js";
import { complete, grid, isolated, line, ring, star, tree, triad, twoWayRing } from "./regular.js";

export const plugins: Plugin[] = [
  complete,
  triad,
  isolated,
  ring,
  twoWayRing,
  line,
  star,
  tree,
  grid,
  erdosRenyi,
  wattsStrogatz,
  barabasiAlbert,
  stochasticBlocks,
  classic,
  edges,
  file,
  byOpinion,
];
