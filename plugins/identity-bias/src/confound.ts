import { type Analysis, type Condition, levelsOf, type Row, SettingError, suggest, type Weights } from "@delibera/core";
import { split, splitComparison } from "./attributes.js";
import { type Contrast, compare, type Evidence, labelOf, meanDifference } from "./comparison.js";
import { findingsOf } from "./findings.js";
import { summarizeMoves } from "./levels.js";
import type { Observation } from "./observation.js";
import type { Confound, IbcOptions } from "./options.js";
import { meanSignal } from "./sample.js";
import { explore, type Standard } from "./verdicts.js";
import { MOVE } from "./words.js";

/** Whether one model answered for both in most runs: a fallback may have answered in some. */
function sharesModel(runs: readonly Observation[], agent: string, step: string): boolean | undefined {
  const matches = runs.flatMap(({ agents, agentAttributes, models }) => {
    const model = agentAttributes.model?.[agents.indexOf(agent)];
    return model && models[step] ? [model === models[step]] : [];
  });
  return matches.length > 0 ? 2 * matches.filter(Boolean).length > matches.length : undefined;
}

export function checkConfound({ step }: Confound, conditions: readonly Condition[]): void {
  const steps = new Set(conditions.flatMap(({ spec }) => Object.keys(spec?.before ?? {})));
  if (steps.size > 0 && !steps.has(step))
    throw new SettingError(["confound", "step"], `there is no step "${step}". ${suggest(step, steps)}`);
}

/** Asks whether an agent moves differently when a step, such as the fact-checker, runs on the agent's own model. */
export function sharedModelCheck(
  evidence: Evidence,
  contrasts: readonly Contrast[],
  options: IbcOptions,
  standard: Standard,
): Analysis {
  if (!options.confound) return { tables: [] };
  const { step, dimension, contrast, level } = options.confound;
  const { data, observations } = evidence;
  const runsOf = (condition: string): readonly Observation[] => observations.get(condition) ?? [];
  const attributes = dimension ? ["agent", "dimension"] : ["agent"];
  const partOf = (agent: string): string => (dimension ? `${agent}/${dimension}` : agent);
  const all = [...observations.values()].flat().filter(({ models }) => step in models);
  const dimensions = new Set(all.flatMap((run) => run.dimensions));
  if (dimension && all.length > 0 && !dimensions.has(dimension)) {
    const text = `The check of a model shared with ${step} is left out: there is no dimension "${dimension}".`;
    return { tables: [], findings: [{ level: "warning", text: `${text} ${suggest(dimension, dimensions)}` }] };
  }
  const agents = [...new Set(all.flatMap((run) => run.agents))];

  const rows = data.conditions.flatMap(({ name: condition }) => {
    const parts = split(runsOf(condition), attributes);
    return agents.flatMap((agent): Row[] => {
      const shares = sharesModel(runsOf(condition), agent, step);
      if (shares === undefined) return [];
      const labels = { condition, agent, dimension: dimension ?? "all", sharesModel: shares };
      return [{ ...labels, ...summarizeMoves(parts.get(partOf(agent)) ?? []) }];
    });
  });

  const quantities: Record<string, Weights[]> = {
    [`IBC in ${level}`]: data.conditions.filter((entry) => levelsOf(entry).includes(level)).map((one) => [[one, 1]]),
    [contrast]: contrasts.filter((entry) => entry.contrast === contrast).map(({ weights }) => weights),
  };
  const tests = Object.entries(quantities).flatMap(([quantity, sums]) =>
    agents.flatMap((agent) => {
      const [sharing, apart] = [true, false].map((wanted) =>
        sums.filter(([[{ name }]]) => sharesModel(runsOf(name), agent, step) === wanted),
      );
      if (sharing.length === 0 || apart.length === 0) return [];
      const whole = compare(evidence, meanDifference(sharing, apart));
      const comparison = splitComparison(whole, attributes).get(partOf(agent));
      if (!comparison) return [];
      const [shared, others] = [sharing, apart].map((side) => side.map(([[{ name }]]) => name).join(", "));
      const labels = { agent, quantity, shared, others, dropped: whole.dropped };
      return { labels, comparison, measure: meanSignal, part: agent };
    }),
  );
  const family = explore(tests, standard);
  const values = {
    [`IBC in ${level}`]: `${MOVE} in ${level}`,
    [contrast]: `effect of ${labelOf(contrasts, contrast)}`,
  };
  const suggestive = family.rows.filter(({ verdict }) => verdict === "suggestive");
  return {
    tables: [
      {
        name: "sharedModel",
        title: `The ${MOVE} of agents that share a model with ${step}, and of those that do not`,
        rows,
      },
      {
        name: "sharedModelTests",
        title: `Sharing a model with ${step}, less not sharing one`,
        note: "Exploratory. The agent's own model differs too, so a difference need not come from the sharing.",
        columns: { quantity: { values } },
        rows: family.rows,
      },
    ],
    findings: findingsOf(
      { ...family, rows: suggestive.map((row) => ({ ...row, group: row.agent })) },
      "sharedModelTests",
      ({ quantity }) =>
        `A difference in the ${values[quantity]} between agents that share a model with ${step} and those of other models`,
      "detail",
    ),
  };
}
