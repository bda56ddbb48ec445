import type { Row } from "@delibera/core";
import { sum } from "@delibera/stats";
import {
  DYNAMICS_MODELS,
  type DynamicsModel,
  type Fit,
  type Fittable,
  fitModel,
  heldOutScores,
  momentsOf,
  rSquared,
  stepsOf,
} from "../dynamics/index.js";
import type { Opinions } from "../items.js";
import { explained, keyOf } from "../rows.js";

/** A richer model must beat a simpler one by more than rounding error. */
const TIE = 1e-9;

export const WHY_NO_ALPHA = "α is undetermined: the peers' pull is 0, or moves in step with the agents' own opinions";
export const WHY_NO_BETA =
  "β is undetermined for an agent that never moves, has too few answers, or moves as its peers' pull does";

export interface FittedRun extends Fittable {
  run: Opinions;
  fit: Fit;
}

export function fitRun(run: Opinions): FittedRun {
  const steps = stepsOf(run);
  const moments = momentsOf(steps);
  return { run, steps, moments, fit: fitModel(moments, "anchor") };
}

function meanBetaOf({ betas }: Fit): number {
  return sum(betas) / betas.length;
}

/** Experiment C: the three nested fits of one run. */
export function fitRows({ run, steps, moments }: FittedRun): Row[] {
  return DYNAMICS_MODELS.map((model) => {
    const fit = fitModel(moments, model);
    const meanBeta = model === "degroot" ? null : meanBetaOf(fit);
    const reasons: Record<string, string> = {
      alpha: WHY_NO_ALPHA,
      meanBeta: model === "degroot" ? "DeGroot has no β" : WHY_NO_BETA,
      r2: "the changes do not vary",
    };
    const row = { ...keyOf(run), model, alpha: fit.alpha, meanBeta, r2: rSquared(fit, steps) };
    return explained(row, (column) => reasons[column]);
  });
}

/** Experiment F. `heldOut` has a row for each model whose every fold is determined, and `selection` explains the rest. */
export function validate(runs: FittedRun[]): { heldOut: Row[]; selection: Row } {
  const { condition, item } = runs[0].run;
  const scores = runs.length > 1 ? heldOutScores(runs) : undefined;
  const heldOut: Row[] = [];
  let selected: DynamicsModel | null = null;
  for (const model of DYNAMICS_MODELS) {
    if (!scores || !Number.isFinite(scores[model])) continue;
    heldOut.push({ condition, item, model, r2: scores[model] });
    if (selected === null || scores[model] > scores[selected] + TIE) selected = model;
  }
  const selection = {
    condition,
    item,
    replicates: runs.length,
    degroot: scores?.degroot ?? null,
    friedkinJohnsen: scores?.["friedkin-johnsen"] ?? null,
    anchor: scores?.anchor ?? null,
    selected,
  };
  const reason = scores
    ? "some replicate does not vary, or the others do not determine the prediction for it"
    : "holding a replicate out needs two";
  return { heldOut, selection: explained(selection, () => reason) };
}
