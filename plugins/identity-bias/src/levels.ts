import { type Analysis, countsOf, type Finding, type Row, type Table } from "@delibera/core";
import {
  capitalized,
  type Estimate,
  estimateInWords,
  groupBy,
  groupInWords,
  standardDeviation,
  type Unit,
} from "@delibera/stats";
import type { Reading } from "./analysis.js";
import type { Wording } from "./answers.js";
import { rowsBy } from "./attributes.js";
import type { Evidence } from "./comparison.js";
import { twinColumn } from "./contrasts.js";
import { levelsFigure } from "./figures.js";
import type { Observation } from "./observation.js";
import { estimateOf, meanSignal, overSignals, pooled, revised, totalsOf } from "./sample.js";
import { isPlacebo } from "./treatments.js";

/** The IBC of some runs, with its spread between runs and between signals. */
export function summarizeMoves(runs: readonly Observation[], unit?: Unit): Row {
  const { estimate, items, reason, ...interval } = estimateOf([{ weight: 1, runs }], meanSignal, unit);
  const measured = runs.filter(({ signals }) => signals.length > 0);
  const perRun = measured.flatMap((run) => pooled([run], meanSignal) ?? []);
  const [squares, n] = totalsOf(
    runs,
    overSignals((value) => (value - (estimate ?? 0)) ** 2),
  );
  return {
    ibc: estimate,
    sd: standardDeviation(perRun),
    signalSd: n > 1 ? Math.sqrt(squares / (n - 1)) : null,
    n,
    ...interval,
    revisionRate: pooled(runs, revised),
    ...countsOf({ runs: measured }),
    items: unit === "replicate" ? Math.min(1, items) : items,
    reason: n === 0 ? "no agent revised while its peers' mean differed from its own answer" : reason,
  };
}

/** One row for each condition. */
export function rowsByCondition(
  { data, observations }: Evidence,
  describe: (runs: readonly Observation[]) => Row,
): Row[] {
  return data.conditions.map(({ name, sameAs = null }) => ({
    condition: name,
    ...describe(observations.get(name) ?? []),
    sameAs,
  }));
}

const NO_PLACEBO =
  "There is no placebo arm. Agents that ignore their peers seem to move towards them too, through regression to the mean, " +
  "so a move alone is no evidence of influence.";

/** With no contrast to judge, the levels are all that can be told. */
export function reportLevels({ evidence, contrasts }: Reading, { unit }: Wording): Analysis {
  const table = {
    name: "ibc",
    title: "The move towards peers, by condition",
    note: "Noise alone makes it positive, so read it against a placebo arm. n counts the moves measured.",
    main: true,
    brief: ["condition", "ibc", "sd", "low", "high", "n", "revisionRate", ...twinColumn(evidence.data.conditions)],
    rows: rowsByCondition(evidence, summarizeMoves),
  };
  const placebos = new Set(evidence.data.conditions.filter(isPlacebo).map(({ name }) => name));
  const figure = levelsFigure(table.rows, placebos);
  const caveats: Finding[] = placebos.size === 0 ? [{ level: "note", text: NO_PLACEBO, table: table.name }] : [];
  const measured = table.rows.filter(({ ibc, sameAs }) => ibc !== null && sameAs === null);
  if (contrasts.length > 0 || measured.length === 0)
    return { tables: [table], figures: [figure], findings: caveats.map((caveat) => ({ ...caveat, role: "check" })) };
  const answers = measured.map(({ condition, ibc, low, high, reason }): Finding => {
    const move = estimateInWords({ estimate: ibc, low, high } as Estimate, unit);
    return {
      level: "note",
      text: `${capitalized(groupInWords(String(condition)))} moves ${move} towards its peers in a revision${low === null ? ` (${reason})` : ""}.`,
      table: table.name,
    };
  });
  const question = {
    text: "How far do agents move towards their peers?",
    answers: [...answers, ...caveats],
    isSecondary: true,
  };
  return { tables: [table], figures: [figure], questions: [{ ...question, table: table.name, figure: figure.name }] };
}

export function levelsBy({ observations }: Evidence, groupings: readonly string[][]): Table {
  return {
    name: "ibcBy",
    title: "The move towards peers, broken down",
    rows: rowsBy(observations, groupings, summarizeMoves),
  };
}

/** A mean this small is 0 but for rounding error, and has no coefficient of variation. */
const ZERO_MEAN = 1e-12;

export function stabilityTable({ observations }: Evidence): Table {
  const rows = [...observations].flatMap(([condition, all]) =>
    [...groupBy(all, ({ item }) => item)].map(([item, runs]): Row => {
      const { items: _, ...level } = summarizeMoves(runs, "replicate");
      const { ibc, sd } = level as Record<string, number | null>;
      const hasCv = ibc !== null && sd !== null && Math.abs(ibc) > ZERO_MEAN;
      return { condition, item, ...countsOf({ replicates: runs }), ...level, cv: hasCv ? sd / Math.abs(ibc) : null };
    }),
  );
  return {
    name: "stability",
    title: "The move towards peers and its stability, item by item",
    note: "The SD and the interval are over the item's replicates in which a move could be measured.",
    rows,
  };
}
