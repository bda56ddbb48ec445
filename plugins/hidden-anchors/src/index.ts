import { defineAnalyzer, type Plugin } from "@delibera/core";
import { obstacleToFits, obstacleToGain } from "./items.js";
import { anchorOptions, hullOptions } from "./options.js";
import { probePlugins } from "./probe/index.js";
import { COLUMNS } from "./words.js";

const hull = defineAnalyzer({
  name: "hull",
  traits: { isDefaultFor: ["file"], columns: COLUMNS },
  description: "Whether opinions leave the hull of the first answers, and how far",
  options: hullOptions,
  async create(options) {
    const { analyzeHull } = await import("./hull/analyze-hull.js");
    return {
      needs: ["trajectories"],
      declines: obstacleToFits,
      analyze: (data, pool) => analyzeHull(data, options, pool),
    };
  },
});

const anchor = defineAnalyzer({
  name: "anchor",
  traits: { isDefaultFor: ["file"], columns: COLUMNS },
  description: "Whether each agent is drawn to a hidden anchor: nested fits, held-out validation and the hidden gain",
  options: anchorOptions,
  async create(options) {
    const { analyzeAnchors } = await import("./anchor/analyze-anchors.js");
    return {
      needs: ["trajectories"],
      declines: obstacleToGain,
      analyze: (data, pool) => analyzeAnchors(data, options, pool),
    };
  },
});

export const plugins: Plugin[] = [hull, anchor, ...probePlugins];
