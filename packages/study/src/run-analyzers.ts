import {
  type Analysis,
  type Analyzer,
  type AnalyzerTraits,
  checkSeries,
  dataOn,
  InputError,
  inProcess,
  locatedAt,
  type Need,
  PluginError,
  type PluginReference,
  type PluginRegistry,
  type Pool,
  type Results,
  SPOKEN,
  type StudyData,
} from "@delibera/core";
import { selectAnalyzers } from "@delibera/scenario";
import { addAnalysis } from "./add-analysis.js";
import { nameSeries } from "./name-series.js";
import { DamagedStudyError } from "./store/database.js";

const NEEDS: Record<Need, string> = {
  trajectories: "trajectories",
  decisions: "a supervisor's decisions",
  outcomes: "the outcome of each turn",
  usage: "token usage",
  prompts: "the prompts that were sent",
};

/** NaN would print as a number, and turn into null with no reason in JSON. */
function checkNumbers(analyzer: string, { tables }: Analysis): void {
  for (const { name, rows } of tables) {
    for (const row of rows) {
      for (const column in row) {
        const value = row[column];
        if (typeof value !== "number" || Number.isFinite(value)) continue;
        throw new PluginError(
          `The analyzer "${analyzer}" put ${value} in ${name}.${column}. An undetermined value must be null.`,
        );
      }
    }
  }
}

function checkQuestions(analyzer: string, { questions = [], tables, figures = [] }: Analysis): void {
  for (const question of questions) {
    for (const [kind, made] of [
      ["table", tables],
      ["figure", figures],
    ] as const) {
      const name = question[kind];
      if (name === undefined || made.some((one) => one.name === name)) continue;
      throw new PluginError(
        `A question of the analyzer "${analyzer}" names the ${kind} "${name}", which it did not make.`,
      );
    }
  }
}

function checkOptions(name: string, analyzer: Analyzer, { conditions }: StudyData): void {
  try {
    analyzer.check?.(conditions);
  } catch (error) {
    throw locatedAt([name], error);
  }
}

/** Why an analyzer is skipped, if it is. `view` is the data on its series. */
function obstacleTo(analyzer: Analyzer, data: StudyData, view: StudyData): string | undefined {
  const lacking = analyzer.needs.filter((need) => !view.has.includes(need));
  if (lacking.length === 0) return analyzer.declines?.(view);
  const source = data.has.includes(lacking[0]) ? `the series "${view.on}"` : "a trajectory file";
  return `it needs ${lacking.map((need) => NEEDS[need]).join(" and ")}, which ${source} does not hold`;
}

function describeFailure(analyzer: string, error: Error): string {
  const what = error instanceof PluginError ? error.message : `The analyzer "${analyzer}" failed: ${error.message}`;
  const frame = error.cause instanceof Error ? error.cause.stack?.match(/^\s+(at .*)$/m)?.[1] : undefined;
  return `${what.replace(/\.$/, "")}${frame ? `, ${frame}` : ""}. Its tables are left out.`;
}

/**
 * Runs the analyzers in order. One that needs what the data lack is skipped, with the reason. One that throws at any
 * stage becomes a finding of level `failure`, unless no other has a table to show. `on` is the series of those
 * that name none.
 */
export async function runAnalyzers(
  data: StudyData,
  references: readonly PluginReference[],
  registry: PluginRegistry,
  on: string = data.on ?? SPOKEN,
  pool: Pool = inProcess,
): Promise<Results> {
  checkSeries(on, data.series);
  const results: Results = {
    name: data.name,
    simulated: data.simulated,
    tables: [],
    figures: [],
    findings: [],
    skipped: [],
  };
  const errors: Error[] = [];
  const fail = (name: string, error: unknown, more = ""): void => {
    // In a damaged study no table can be trusted.
    if (error instanceof DamagedStudyError || !(error instanceof PluginError || error instanceof InputError))
      throw error;
    errors.push(error);
    results.findings.push({ level: "failure", text: describeFailure(name, error) + more });
  };
  const chosen = selectAnalyzers(references, registry, { conditions: data.conditions, series: data.series, on });
  const analyzers: { name: string; series: string; traits: AnalyzerTraits; analyzer: Analyzer; view: StudyData }[] = [];
  let declaredTests = 0;
  for (const selection of chosen) {
    const { name, traits = {} } = selection.plugin;
    // An audit checks the study itself, whichever series is analysed.
    const view = traits.isAudit || traits.readsScores ? data : dataOn(data, selection.on);
    try {
      const analyzer = await registry.create(selection, undefined);
      checkOptions(name, analyzer, data);
      const reason = obstacleTo(analyzer, data, view);
      if (reason) {
        results.skipped.push({ analyzer: name, reason });
        continue;
      }
      declaredTests += analyzer.countTests?.(data.conditions, selection.on) ?? 0;
      analyzers.push({ name, series: selection.on, traits, analyzer, view });
    } catch (error) {
      fail(name, error, " The others' correction for multiple tests counts none of its tests.");
    }
  }
  const hasOtherSeries = data.series?.some((name) => name !== SPOKEN);
  for (const { name, series, traits, analyzer, view } of analyzers) {
    let analysis: Analysis;
    try {
      analysis = await analyzer.analyze({ ...view, declaredTests }, pool);
      checkNumbers(name, analysis);
      checkQuestions(name, analysis);
      const namesakes = chosen.filter((other) => other.plugin.name === name).map((other) => other.on);
      const plain = namesakes.includes(SPOKEN) ? SPOKEN : namesakes[0];
      if (hasOtherSeries && !traits.isAudit && !traits.readsScores)
        analysis = nameSeries(analysis, series, series !== plain);
      const taken = analysis.tables.find((table) => results.tables.some((other) => other.name === table.name));
      if (taken) throw new PluginError(`The analyzer "${name}" made a second table named "${taken.name}".`);
    } catch (error) {
      fail(name, error);
      continue;
    }
    addAnalysis(results, name, traits, analysis);
  }
  if (errors.length > 0 && results.tables.length === 0) throw errors[0];
  return results;
}
