import { defineJob, type Pool } from "@delibera/core";
import { populationVariance, sum } from "@delibera/stats";
import { clamp } from "../dynamics/clamp.js";
import { agentGains } from "./agent-gains.js";
import type { Answers, Replicates } from "./answers.js";
import { type Sums, sumRevisions } from "./revisions.js";
import { AGENT_PULL } from "./rule-terms.js";
import { type Equation, twoStage } from "./two-stage.js";
import { type Variables, variablesOf } from "./variables.js";

/** An estimate and its standard error. Both are NaN where the data do not determine it. */
export interface Measured {
  value: number;
  error: number;
}

export interface Fits {
  /** The hidden gain, with the answers taken for the opinions. Reporting noise inflates it. */
  direct: Measured;
  /** The hidden gain, with earlier answers as instruments. That removes reporting noise. */
  lagged: Measured;
  /**
   * The mean of `lagged` and of the rate at which a run loses the lead of its first answers over the other replicates.
   * That rate is not raised even by an error that lasts, as when a list is cut from a longer opinion.
   */
  sceptical: Measured;
  /** The share of a difference between replicates that one revision wipes out, by a linear fit of either kind. */
  forgetting: Measured;
  laggedForgetting: Measured;
  /** The hidden gain plus that towards the first answer, by `direct`, by `lagged` and by a linear fit. */
  directTotal: Measured;
  laggedTotal: Measured;
  linearTotal: Measured;
  /** The weight of an agent's answer before last. Reporting noise makes it positive. */
  echo: Measured;
  /** The weight of an agent's own past answers in its next one, in a linear fit. */
  memory: Measured;
  /** For each item, the values that had a counterpart in another replicate, from the second revision on. */
  values: number[];
  /** The independent units behind the standard errors. */
  units: number;
}

type Estimates = Record<Exclude<keyof Fits, "values" | "units">, number>;

/** The jackknife leaves out one item at a time, or one of this many groups where there are more. */
const MOST_GROUPS = 50;

const sumItem = defineJob(import.meta.url, "sumItem", sumRevisions);

function combined(a: Sums, b: Sums, sign: number): Sums {
  const combine = (left: Float64Array, right: Float64Array): Float64Array => {
    const result = new Float64Array(left.length);
    for (let index = 0; index < left.length; index++) result[index] = left[index] + sign * right[index];
    return result;
  };
  return { all: combine(a.all, b.all), later: combine(a.later, b.later) };
}

/**
 * Each equation predicts the next answer from what the agent saw in its own run, and from where it stands over all
 * replicates. Without an anchor the latter adds nothing. With one, its coefficients sum to the gain. They come last,
 * so that whatever the agent's own run explains as well is put down to that.
 */
function equationsOf(variables: Variables): Record<"direct" | "linear" | "lagged" | "laggedLinear" | "lead", Equation> {
  const { next, constant, seen, remembered, rule, bends, shared, elsewhere, earlier, start } = variables;
  const equation = (own: number[], instruments: number[]): Equation => ({
    outcome: next,
    regressors: [constant, ...own, ...shared],
    instruments: [constant, ...instruments, ...elsewhere],
  });
  const everything = [...seen, ...remembered, ...rule];
  return {
    direct: equation(everything, everything),
    linear: equation(seen, seen),
    lagged: equation([...seen, ...bends], earlier),
    laggedLinear: equation(seen, earlier),
    // A return to the first answers keeps a run's lead, so this equation needs no term for it.
    lead: equation([...seen.slice(0, 2), rule[AGENT_PULL]], [...start, rule[AGENT_PULL]]),
  };
}

function estimatesOf({ all, later }: Sums, variables: Variables): Estimates {
  const { count, seen, remembered, shared } = variables;
  const [last, , first] = seen;
  const equations = equationsOf(variables);
  const [direct, linear] = [equations.direct, equations.linear].map((equation) => twoStage(all, count, equation));
  const [lagged, laggedLinear, lead] = [equations.lagged, equations.laggedLinear, equations.lead].map((equation) =>
    twoStage(later, count, equation),
  );
  const weight = (fit: number[], terms: number[]): number => sum(terms.map((variable) => fit[variable] || 0));
  // The mean last answer is left out if the replicates do not differ, and then nothing tells an anchor from a memory.
  const hidden = (fit: number[]): number => fit[shared[0]] + weight(fit, shared.slice(1));
  return {
    direct: hidden(direct),
    lagged: hidden(lagged),
    sceptical: (hidden(lagged) + hidden(lead)) / 2,
    forgetting: 1 - weight(linear, seen),
    laggedForgetting: 1 - weight(laggedLinear, seen),
    directTotal: hidden(direct) + direct[first],
    laggedTotal: hidden(lagged) + lagged[first],
    linearTotal: 1 - weight(linear, seen) + linear[first],
    echo: direct[remembered[0]],
    memory: weight(linear, [last, first]),
  };
}

/** Fits one rule to all items of a condition. Their opinions must change somewhere. */
export async function fitGains(items: readonly Replicates[], answers: Answers, pool: Pool): Promise<Fits> {
  const variables = variablesOf(answers);
  const { scales } = answers;
  const { pooled, departures } = agentGains(items, scales);
  const { alpha, own } = pooled;
  const setting = { answers, variables, firstOverLast: clamp(own / Math.max(0.2, 1 - alpha - own), 0, 2) };
  const inputs = items.map((runs, item) => ({ runs, gains: departures[item], scales: scales[item] }));
  const values: number[] = [];
  const groups: Sums[] = [];
  let fitted = 0;
  for await (const sums of pool.map(sumItem, inputs, { shared: setting })) {
    values.push(sums.values);
    if (sums.values === 0) continue;
    const group = fitted++ % MOST_GROUPS;
    groups[group] = groups[group] ? combined(groups[group], sums, 1) : sums;
  }
  const empty = new Float64Array(variables.count ** 2);
  const total = groups.reduce((a, b) => combined(a, b, 1), { all: empty, later: empty });
  const leftOut = groups.map((group) => estimatesOf(combined(total, group, -1), variables));
  const measured = Object.entries(estimatesOf(total, variables)).map(([name, value]) => {
    const variance = populationVariance(leftOut.map((estimates) => estimates[name as keyof Estimates])) ?? Number.NaN;
    return [name, { value, error: Math.sqrt((groups.length - 1) * variance) }];
  });
  return { ...Object.fromEntries(measured), values, units: groups.length };
}
