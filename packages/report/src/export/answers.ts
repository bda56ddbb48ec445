import { joinList, type Run, SPOKEN, type StudyData } from "@delibera/core";
import type { Fields } from "../tables/records.js";
import { agentCell, type ColumnNames } from "./column-names.js";
import type { ColumnTypes } from "./parquet.js";
import { runsBySeries } from "./trajectories.js";

/** As in the `outcomes` analyzer, so that the mean of `correct` is its accuracy. */
const TIE = 1e-9;
const RELATIVE_ERROR = 1e-12;

const OWN_COLUMNS = [
  "condition",
  "item",
  "replicate",
  "round",
  "agent",
  "label",
  "value",
  "gold",
  "correct",
  "confidence",
  "series",
  "text",
  "simulated",
];

interface JudgedAnswer {
  label?: string;
  value?: number;
  correct?: number;
}

/** A single number is judged by its value, and any other answer by its highest dimension. A tie shares the credit. */
export function judgeAnswer({ kind, dimensions, gold, goldValue }: Run, opinion: Float64Array): JudgedAnswer {
  if (opinion.length === 0 || opinion.some(Number.isNaN)) return {};
  if (dimensions.length === 1 && kind !== "choice") {
    const [value] = opinion;
    if (goldValue === undefined) return { value };
    return { value, correct: Number(Math.abs(value - goldValue) <= RELATIVE_ERROR * Math.abs(goldValue)) };
  }
  if (kind === "scores" && gold === undefined) return {};
  const value = opinion.reduce((a, b) => Math.max(a, b));
  const labels = dimensions.filter((_, index) => opinion[index] >= value - TIE);
  const correct = gold === undefined ? undefined : Number(opinion[gold] >= value - TIE) / labels.length;
  return { label: labels.length === 1 ? labels[0] : joinList(labels), value, correct };
}

function attributeColumn(name: string): string {
  const isTaken = OWN_COLUMNS.includes(name.toLowerCase()) || /^(agent|value|attribute)\.|^\d+$/i.test(name);
  return isTaken ? `attribute.${name}` : name;
}

/** One record for each agent in each round of each series, with its label and whether it was right. */
export function answerTable(
  data: StudyData,
  { ofRuns, ofAgents, criteria }: ColumnNames,
): { records(): Generator<Fields>; types: ColumnTypes } {
  const golds = new Map(data.items.map(({ id, gold }) => [id, gold]));

  function* recordsOf(run: Run): Generator<Fields> {
    const { condition, item, replicate, kind, agents, dimensions, attributes } = run;
    const width = dimensions.length;
    const isLabelled = run.gold !== undefined && (width > 1 || kind === "choice");
    const gold = isLabelled ? dimensions[run.gold as number] : (run.goldValue ?? golds.get(item));
    const { on: series = SPOKEN } = run;
    const said = series === (data.on ?? SPOKEN) ? run.turns : [];
    const turns = new Map(said.map((turn) => [`${turn.round} ${turn.agent}`, turn]));
    const places = criteria.map((name) => (kind === "scores" ? dimensions.indexOf(name) : -1));
    for (const [round, opinions] of run.rounds.entries()) {
      for (const [index, agent] of agents.entries()) {
        const opinion = opinions.subarray(index * width, (index + 1) * width);
        const { label, value, correct } = judgeAnswer(run, opinion);
        const { confidence, text } = turns.get(`${round} ${agent}`) ?? {};
        const record: Fields = { condition, item, replicate, round, agent, label, value, gold, correct, confidence };
        for (const [criterion, place] of places.entries())
          record[`value.${criteria[criterion]}`] = Number.isFinite(opinion[place]) ? opinion[place] : null;
        for (const name of ofRuns) record[attributeColumn(name)] = attributes[name];
        for (const name of ofAgents) record[`agent.${name}`] = agentCell(run, name, index, round);
        record.series = series;
        record.simulated = data.simulated;
        record.text = text;
        yield record;
      }
    }
  }

  return {
    *records() {
      for (const run of runsBySeries(data)) yield* recordsOf(run);
    },
    types: {
      round: "INT32",
      value: "DOUBLE",
      correct: "DOUBLE",
      confidence: "DOUBLE",
      simulated: "BOOLEAN",
      ...Object.fromEntries(criteria.map((name) => [`value.${name}`, "DOUBLE"])),
    },
  };
}
