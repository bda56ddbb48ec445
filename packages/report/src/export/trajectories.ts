import {
  everySeries,
  type Run,
  replacementsIn,
  SAT_OUT,
  SPOKEN,
  type StudyData,
  TRAJECTORY_COLUMNS,
} from "@delibera/core";
import { type SparseRows, sourcesOf, weightsOf } from "@delibera/stats";
import { type Fields, RECORD_FORMATS, type RecordFormat } from "../tables/records.js";
import { agentCell, type ColumnNames, columnNamesIn, firstAnswerOf } from "./column-names.js";
import type { Content, TableFormat } from "./content.js";
import { type ColumnTypes, parquetBytes } from "./parquet.js";

/** The running number, by which a file that was sorted since is read in the study's order. */
const ROW = "meta.row";

/** An attribute keeps its own name, unless a reader would take that for one of the file's own columns. */
function attributeColumn(name: string): string {
  const isTaken =
    TRAJECTORY_COLUMNS.some((column) => column === name.trim().toLowerCase()) ||
    /^(agent|meta|attribute)\.|^\d+$/i.test(name);
  return isTaken ? `attribute.${name}` : name;
}

/** What `analyze` needs, besides the values, to give the study's own estimates. */
function metaFields(data: StudyData, run?: Run): Fields {
  const condition = data.conditions.find(({ name }) => name === run?.condition);
  return {
    "meta.seed": data.seed,
    "meta.simulated": data.simulated,
    "meta.look": data.look,
    "meta.factors": Object.keys(condition?.levels ?? {}),
    "meta.sameAs": condition?.sameAs,
    "meta.status": run?.status,
    "meta.kind": run?.kind,
    "meta.min": run?.range?.[0],
    "meta.max": run?.range?.[1],
    "meta.step": run?.rounding?.step,
    "meta.top": run?.rounding?.top,
  };
}

/** Only a study with a replaced answer has this column. */
function replacedField(run?: Run): Fields {
  const replaced = replacementsIn(run ?? {}).map(({ from, to, opinion, standing }) => ({
    from,
    to,
    opinion,
    standing,
  }));
  return { "meta.replaced": replaced.length > 0 ? JSON.stringify(replaced) : undefined };
}

/** Only a study with a probe has these columns. */
function probeFields(run?: Run, agent = ""): Fields {
  const { unprobed, probedFrom } = run?.series?.[run.on ?? SPOKEN] ?? {};
  return { "meta.unprobed": unprobed && `[${unprobed}]`, "meta.probedFrom": probedFrom?.get(agent) };
}

function hasReplacements(data: StudyData): boolean {
  if (data.conditions.every(({ spec }) => spec && !spec.intervene)) return false;
  for (const run of data.runs()) if (replacementsIn(run).length > 0) return true;
  return false;
}

function heardBy(agent: number, graph: SparseRows | undefined, agents: string[]): Fields {
  if (!graph) return { neighbours: [], weights: null };
  const weights = [...weightsOf(graph, agent)];
  return {
    neighbours: Array.from(sourcesOf(graph, agent), (source) => agents[source]),
    weights: weights.every((weight) => weight === weights[0]) ? null : weights,
  };
}

/** Each run once for every series that it has. */
export function* runsBySeries(data: StudyData): Generator<Run> {
  for (const run of data.runs()) yield* everySeries(run);
}

/** One line per value, at full precision. A round's neighbours are those heard between it and the next. */
function* trajectoryLines(
  data: StudyData,
  { ofRuns, ofAgents, hasProbes, hasScorers, hasOpenAnswers }: ColumnNames,
  format: RecordFormat,
): Generator<string> {
  const { fragment } = format;
  const agentColumns = ofAgents.map((name) => `agent.${name}`);
  const isReplaced = hasReplacements(data);
  const metaOf = (run?: Run): Fields => ({
    ...metaFields(data, run),
    ...(isReplaced && replacedField(run)),
    ...(hasProbes && probeFields(run)),
    ...(hasScorers && { "meta.score": Boolean(run?.series?.[run.on ?? SPOKEN]?.agents) }),
    ...(hasOpenAnswers && { "meta.open": Boolean(run?.isOpen) }),
  });
  yield format.header([
    ...TRAJECTORY_COLUMNS,
    ...ofRuns.map(attributeColumn),
    ...agentColumns,
    ...Object.keys(metaOf()),
    ROW,
  ]);
  // The two fields that differ on every line are numbers, which need no encoder.
  const [beforeValue, beforeRow] = ["value", ROW].map((name) => fragment({ [name]: 0 }).slice(0, -1));
  const missing = fragment({ value: null });
  const blank = (names: string[]): string[] => names.map((name) => fragment({ [name]: null }));
  let row = 0;

  for (const run of runsBySeries(data)) {
    const { condition, item, replicate, agents, graphs } = run;
    const address = fragment({ condition, item, replicate });
    const dimensions = run.dimensions.map((dimension) => fragment({ dimension }));
    const attributes = fragment({
      gold: run.goldValue ?? run.dimensions[run.gold ?? -1],
      series: run.on ?? SPOKEN,
      ...Object.fromEntries(ofRuns.map((name) => [attributeColumn(name), run.attributes[name]])),
    });
    const fields = metaOf(run);
    const meta = fragment(fields);
    if (run.rounds.length === 0 && dimensions.length > 0) {
      const cells = [address, ...blank(TRAJECTORY_COLUMNS.slice(3, -2)), attributes, ...blank(agentColumns), meta];
      yield format.line(`${cells},${beforeRow}${row++}`);
    }
    const names = agents.map((agent) => fragment({ agent }));
    const endingOf = (agent: number, round: number): string => {
      const own = ofAgents.map((name, index) =>
        fragment({ [agentColumns[index]]: agentCell(run, name, agent, round) }),
      );
      const ownMeta = hasProbes ? fragment({ ...fields, ...probeFields(run, agents[agent]) }) : meta;
      return [attributes, ...own, ownMeta].join(",");
    };
    const listedIn = agents.map((_, agent) => (run.agentAttributes[SAT_OUT] ? firstAnswerOf(run, agent) : -1));
    const usualEndings = listedIn.map((round, agent) => endingOf(agent, round + 1));
    let heard: string[] = [];
    for (const [round, opinions] of run.rounds.entries()) {
      if (round === 0 || (round < graphs.length && graphs[round] !== graphs[round - 1]))
        heard = agents.map((_, agent) => fragment(heardBy(agent, graphs[round], agents)));
      const start = `${address},${fragment({ round })}`;
      for (const [agent, name] of names.entries()) {
        const ending = round === listedIn[agent] ? endingOf(agent, round) : usualEndings[agent];
        for (const [index, dimension] of dimensions.entries()) {
          const number = opinions[agent * dimensions.length + index];
          const value = Number.isFinite(number) ? beforeValue + number : missing;
          yield format.line(`${start},${name},${dimension},${value},${heard[agent]},${ending},${beforeRow}${row++}`);
        }
      }
    }
  }
}

const TRAJECTORY_TYPES: ColumnTypes = {
  round: "INT32",
  value: "DOUBLE",
  "meta.seed": "DOUBLE",
  "meta.simulated": "BOOLEAN",
  "meta.score": "BOOLEAN",
  "meta.open": "BOOLEAN",
  "meta.min": "DOUBLE",
  "meta.max": "DOUBLE",
  "meta.step": "DOUBLE",
  "meta.top": "INT32",
  "meta.probedFrom": "INT32",
  [ROW]: "DOUBLE",
};

function* trajectoryRecords(data: StudyData, names: ColumnNames): Generator<Fields> {
  for (const line of trajectoryLines(data, names, RECORD_FORMATS.jsonl)) if (line) yield JSON.parse(line);
}

export function trajectoryContent(
  data: StudyData,
  format: TableFormat,
  names: ColumnNames = columnNamesIn(data),
): Content {
  return format === "parquet"
    ? parquetBytes(trajectoryRecords(data, names), TRAJECTORY_TYPES)
    : trajectoryLines(data, names, RECORD_FORMATS[format]);
}
