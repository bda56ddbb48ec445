import type { Row } from "@delibera/core";
import { printable } from "@delibera/report";
import { formatCount, formatDollars } from "@delibera/stats";
import { type Forecast, PRICES_DATE, type Range } from "@delibera/study";
import { type PlanOptions, type PlanResult, plan } from "../../api/plan.js";
import { type Flags, optionsFrom } from "./study-flags.js";

function formatSeconds(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function span(range: Range | null, format: (value: number) => string): string {
  return range ? [...new Set([range.low, range.high].map(format))].join(" to ") : "unknown";
}

function adviceOn({ models, dollars, spent, batch }: PlanResult, budget: number | undefined): string[] {
  const advice: string[] = [];
  if (batch?.unbatched.length) advice.push(`No batch API serves ${batch.unbatched.join(", ")}.`);
  if (batch?.waves.high) advice.push("Re-asks, follow-ups, failed calls and a tight budget add waves.");
  if (models.some(({ calls }) => calls.low < calls.high))
    advice.push(
      "The number of calls depends on how often a supervisor asks for another round, a model calls a tool, or a reply in prose needs a follow-up.",
    );
  if (models.some(({ measured, dollars }) => !measured && dollars?.high !== 0))
    advice.push("Thinking may fill the output cap. For a narrower range, run a pilot with --limit 3, then plan again.");
  if (!dollars) advice.push("Give the missing prices with --prices FILE.");
  else if (dollars.high > 0) advice.push(`Built-in prices are as of ${PRICES_DATE}.`);
  if (dollars && budget !== undefined && spent + dollars.high > budget) {
    const verb = spent + dollars.low > budget ? "will" : "may";
    advice.push(`The budget of ${formatDollars(budget)} ${verb} stop the run before it ends.`);
  }
  return advice;
}

function describeDecision({ decision }: PlanResult): string[] {
  if (!decision) return [];
  const about = (forecast: Forecast | null, format: (value: number) => string): string =>
    forecast ? `${format(forecast.estimate)} (${span(forecast, format)})` : "unknown";
  const count = (value: number): string => formatCount(Math.round(value));
  const designs = decision.designs.flatMap(({ design, items, calls, tokens, dollars }) => [
    `  ${design.padEnd(13)}  ${about(items, count)} items, ${about(calls, count)} calls`,
    `${" ".repeat(17)}${about(tokens, count)} tokens, cost ${about(dollars, formatDollars)}`,
  ]);
  return [...(designs.length > 0 ? ["To decide the declared tests"] : []), ...designs, decision.note];
}

function describe(result: PlanResult, budget: number | undefined): string {
  const { name, deliberations, calls, saved, dollars, seconds, spent, models, batch } = result;
  const width = Math.max(...models.map(({ model }) => model.length));
  const byModel = models.map(
    ({ model, calls, dollars, measured }) =>
      `  ${model.padEnd(width)}  ${span(calls, formatCount)} calls, cost ${span(dollars, formatDollars)}${measured ? " (from the pilot)" : ""}`,
  );
  const summary = [
    `Deliberations  ${formatCount(deliberations.planned)}, of which ${formatCount(deliberations.finished)} are finished`,
    `Calls to make  ${span(calls, formatCount)}`,
    `Calls saved    ${span(saved, formatCount)}, shared between arms or already stored`,
    `Cost           ${span(dollars, formatDollars)}${spent > 0 ? `, after ${formatDollars(spent)} already spent` : ""}`,
    ...(batch
      ? [
          `Batch saving   ${span(batch.saving, formatDollars)}, which is off the cost above`,
          `Batch waves    ${span(batch.waves, formatCount)}, of up to 24 h each`,
        ]
      : []),
    ...(batch && seconds.high === 0
      ? []
      : [`Time           ${span(seconds, formatSeconds)}${batch ? ", besides the waves" : ""}`]),
  ];
  const blocks = [[name], summary, byModel, describeDecision(result), adviceOn(result, budget)].filter(
    (lines) => lines.length > 0,
  );
  return blocks.map((lines) => lines.join("\n")).join("\n\n");
}

function rowsOf({ models }: PlanResult): Row[] {
  return models.map(({ model, measured, ...ranges }) => ({
    model,
    measured,
    ...Object.fromEntries(
      Object.entries(ranges).flatMap(([name, range]) => [
        [`${name}Low`, range?.low ?? null],
        [`${name}High`, range?.high ?? null],
      ]),
    ),
  }));
}

export async function planAction(scenario: string, flags: Flags<PlanOptions>): Promise<void> {
  const result = await plan(scenario, optionsFrom(flags));
  const { notices, models: _, ...totals } = result;
  for (const notice of notices) process.stderr.write(`${printable(notice)}\n`);
  const text = flags.json
    ? JSON.stringify({ tables: { plan: rowsOf(result) }, plan: totals })
    : printable(describe(result, flags.budget));
  process.stdout.write(`${text}\n`);
}
