import type { Run } from "@delibera/core";
import { projectOntoSimplex } from "./dynamics/index.js";
import type { Opinions } from "./items.js";

export function holdsDistributions({ kind }: Pick<Run, "kind">): boolean {
  return kind === "distribution" || kind === "choice";
}

/** Each agent's anchor moved to the nearest distribution. One that is undetermined stays so. */
export function projectAnchors(anchors: Float64Array, dimensionCount: number): Float64Array {
  const projected = new Float64Array(anchors.length).fill(Number.NaN);
  for (let cell = 0; cell < anchors.length; cell += dimensionCount) {
    const anchor = anchors.subarray(cell, cell + dimensionCount);
    if (!anchor.includes(Number.NaN)) projected.set(projectOntoSimplex(anchor), cell);
  }
  return projected;
}

/** The anchors as they are compared with opinions and with each other. */
export function placeAnchors(anchors: Float64Array, run: Opinions, choice: "projected" | "raw"): Float64Array {
  return choice === "projected" && holdsDistributions(run) ? projectAnchors(anchors, run.dimensions.length) : anchors;
}
