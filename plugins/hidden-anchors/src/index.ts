import { defineAnalyzer, type Plugin, type Row } from "@delibera/core";
import {
  DYNAMICS_MODELS,
  escapeMargin,
  fitModel,
  heldOutScores,
  momentsOf,
  rSquared,
  stepsOf,
  sum,
} from "@delibera/stats";
import { goldOf, itemsOf, orNull } from "./items.js";

const hull = defineAnalyzer({
  name: "hull",
  description: "Whether opinions leave the hull of the first answers",
  create: () => ({
    needs: ["trajectories"],
    analyze(data) {
      const rows: Row[] = [];
      for (const { name: condition } of data.conditions) {
        for (const runs of itemsOf(data, condition)) {
          for (const run of runs) {
            const gold = goldOf(run);
            if (gold === undefined) continue;
            const margin = orNull(escapeMargin(run.rounds, run.dimensions.length, gold));
            rows.push({ condition, item: run.item, replicate: run.replicate, margin });
          }
        }
      }
      return { tables: [{ name: "escape", title: "Escape from the round-0 band, by run", rows }] };
    },
  }),
});

const anchor = defineAnalyzer({
  name: "anchor",
  description: "Whether each agent is drawn to a hidden anchor",
  create: () => ({
    needs: ["trajectories"],
    analyze(data) {
      const fits: Row[] = [];
      const heldOut: Row[] = [];
      for (const { name: condition } of data.conditions) {
        for (const all of itemsOf(data, condition)) {
          const { item } = all[0];
          const runs = all
            .filter(({ rounds }) => rounds.length > 2)
            .map((run) => {
              const steps = stepsOf(run);
              return { replicate: run.replicate, steps, moments: momentsOf(steps) };
            });
          for (const { replicate, steps, moments } of runs) {
            for (const model of DYNAMICS_MODELS) {
              const fit = fitModel(moments, model);
              const meanBeta = model === "degroot" ? null : orNull(sum(fit.betas) / fit.betas.length);
              const r2 = orNull(rSquared(fit, steps));
              fits.push({ condition, item, replicate, model, alpha: orNull(fit.alpha), meanBeta, r2 });
            }
          }
          if (runs.length < 2) continue;
          for (const [model, r2] of Object.entries(heldOutScores(runs))) {
            if (Number.isFinite(r2)) heldOut.push({ condition, item, model, r2 });
          }
        }
      }
      return {
        tables: [
          { name: "fits", title: "The three nested fits, by run", rows: fits },
          { name: "heldOut", title: "Held-out R², by item", rows: heldOut },
        ],
      };
    },
  }),
});

export const plugins: Plugin[] = [hull, anchor];
