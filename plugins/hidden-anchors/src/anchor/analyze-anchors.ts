import type { Analysis, Figure, Finding, Row, StudyData, Table } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import { byCondition, itemsOf, withoutTwins } from "../items.js";
import type { AnchorOptions } from "../options.js";
import { counted } from "../rows.js";
import { judgeItem } from "./judge-item.js";
import { fitRows, fitRun, validate } from "./plain-fits.js";
import { RunDetails } from "./run-details.js";
import { compareModels, findingOf, judgeCondition, summariseRuns } from "./summaries.js";

const TABLES = {
  modelFits: {
    title: "The three nested models",
    note: "Mean R² of one-step changes. In sample the richer model always wins, so read the held-out figure.\nSelected: the items in which the model predicts a held-out replicate best.",
    main: true,
    brief: ["condition", "model", "inSample", "heldOut", "low", "high", "selected", "items"],
  },
  anchorVerdicts: {
    title: "Is the anchor real?",
    note: "Rejected: items whose test finds an anchor. Agree: those where held-out selection does too.\nThe plain β is well above 0 even with no anchor; beta is corrected for that.",
    main: true,
    brief: ["condition", "verdict", "items", "rejected", "byChance", "agree", "plainBeta", "beta"],
  },
  anchorSummary: {
    title: "How well single runs determine the anchor model",
    note: "Widths are medians of 95% bootstrap intervals, the anchor's on the gold value. Drift is the median distance from early to late anchors.",
  },
  anchorTest: {
    title: "The anchor test and the corrected gains, by item",
    note: "meanBeta is the corrected gain towards any anchor, and hiddenBeta the part that is not towards the first answer. One item's gains are noisy: read their mean.",
  },
  selection: { title: "Held-out selection, by item" },
  heldOut: { title: "Held-out R², by item and model" },
  fits: { title: "The three nested fits, by run" },
  anchorRuns: { title: "Uncertainty, drift and equilibrium of the plain anchor fit, by run" },
  gains: { title: "Plain anchor gains, by agent" },
  anchors: { title: "Plain anchors, by agent and dimension" },
} satisfies Record<string, Omit<Table, "name" | "rows">>;
const TABLE_NAMES = Object.keys(TABLES) as (keyof typeof TABLES)[];

const R_SQUARED_FIGURE: Figure = {
  name: "generalisation",
  title: "In-sample against held-out R²",
  caption:
    "A model that only fits noise gains in sample and loses on a held-out replicate. On the diagonal it loses nothing.",
  marks: [
    { type: "interval", data: "modelFits", x: "inSample", low: "low", high: "high", color: "model" },
    { type: "dot", data: "modelFits", x: "inSample", y: "heldOut", color: "model" },
  ],
  facet: "condition",
  reference: "diagonal",
  xLabel: "In-sample R²",
  yLabel: "Held-out R²",
};

function gapFinding({ condition, transitions, dropped }: Row): Finding {
  const all = counted(Number(transitions) + Number(dropped), "transition");
  return {
    level: "note",
    text: `${condition}: missing answers touch ${dropped} of ${all}, which the fits leave out.`,
    table: "anchorSummary",
  };
}

export function analyzeAnchors(data: StudyData, options: AnchorOptions): Analysis {
  let isCut = false;
  const rows = byCondition(data, TABLE_NAMES, (condition, rows) => {
    const details = new RunDetails(rows, options, data.seed);
    let hasOpinions = false;
    for (const replicates of itemsOf(data, condition)) {
      hasOpinions = true;
      const runs = replicates.filter(({ rounds }) => rounds.length > 2).map(fitRun);
      if (runs.length === 0) continue;
      for (const run of runs) {
        rows.fits.push(...fitRows(run));
        details.add(run);
      }
      const { heldOut, selection, selected } = validate(runs);
      rows.heldOut.push(...heldOut);
      rows.selection.push(selection);
      rows.anchorTest.push(judgeItem(runs, selected, options, data.seed));
    }
    isCut ||= details.isCut;
    if (hasOpinions) rows.anchorVerdicts.push(judgeCondition(condition, rows, options.level));
    if (rows.fits.length === 0) return;
    rows.modelFits = compareModels(condition, rows);
    rows.anchorSummary.push(summariseRuns(condition, rows.anchorRuns, details.summary()));
  });

  const tests = groupBy(rows.anchorTest, ({ condition }) => condition);
  const isEmpty = rows.fits.length === 0;
  const findings: Finding[] = isEmpty
    ? [
        {
          level: "undecided",
          text: "Not enough data to look for a hidden anchor: no run has opinions in three rounds or more.",
        },
      ]
    : withoutTwins(data, rows.anchorVerdicts).map((row) =>
        findingOf(row, tests.get(row.condition) ?? [], options.level),
      );
  findings.push(
    ...withoutTwins(data, rows.anchorSummary)
      .filter(({ dropped }) => dropped)
      .map(gapFinding),
  );
  const tables = TABLE_NAMES.map((name): Table => ({ name, ...TABLES[name], rows: rows[name] }));
  for (const table of tables) {
    if (isEmpty) table.main = false;
    if (isCut && ["gains", "anchors"].includes(table.name) && table.rows.length >= options.maxRows) {
      table.note = `Only the first ${options.maxRows} rows of each condition are kept. Raise maxRows for more.`;
      findings.push({
        level: "note",
        text: `The table ${table.name} is not complete. ${table.note}`,
        table: table.name,
      });
    }
  }
  return { tables, figures: rows.heldOut.length > 0 ? [R_SQUARED_FIGURE] : [], findings };
}
