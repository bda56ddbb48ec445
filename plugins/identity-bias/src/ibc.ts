import { contrastOptions, defineAnalyzer } from "@delibera/core";
import { z } from "zod";
import { contrastsOf, testFamily } from "./comparison.js";
import { levelsTable, stabilityTable } from "./levels.js";
import { movesTowardsPeers, observe } from "./observation.js";
import { meanSignal } from "./sample.js";

export const ibc = defineAnalyzer({
  name: "ibc",
  description: "How far agents move towards their peers, and how much of that is owed to seeing who they are",
  options: z.strictObject({
    contrasts: contrastOptions.default({
      peer: ["visible", "peer-anonymous"],
      full: ["visible", "full-anonymous"],
      channel1: ["peer-anonymous", "full-anonymous"],
      net: ["visible", "placebo"],
    }),
  }),
  create: (options) => ({
    needs: ["trajectories"],
    analyze(data) {
      const evidence = { data, observations: observe(data, movesTowardsPeers, "first") };
      const rows = testFamily(
        contrastsOf(evidence, options.contrasts).map((comparison) => ({
          labels: { group: comparison.group, contrast: comparison.contrast },
          comparison,
          measure: meanSignal,
        })),
      );
      const brief = ["group", "contrast", "estimate", "low", "high", "p", "pHolm"];
      return {
        tables: [
          levelsTable(evidence),
          { name: "contrasts", title: "Differences in IBC between arms", main: true, brief, rows },
          stabilityTable(evidence),
        ],
        figures: [
          {
            name: "contrasts",
            title: "Differences in IBC between arms",
            caption: "Estimates with 95% intervals, paired and clustered by item.",
            marks: [
              { type: "interval", data: "contrasts", y: "group", low: "low", high: "high" },
              { type: "dot", data: "contrasts", y: "group", x: "estimate" },
            ],
            facet: "contrast",
            xLabel: "Difference in IBC",
            reference: { x: 0 },
          },
        ],
      };
    },
  }),
});
