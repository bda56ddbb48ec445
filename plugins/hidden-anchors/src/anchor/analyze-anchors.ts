import {
  type Analysis,
  type Figure,
  type Finding,
  inProcess,
  type Pool,
  type Row,
  type Run,
  type StudyData,
  scriptedAgents,
  type Table,
} from "@delibera/core";
import { counted, mean, median } from "@delibera/stats";
import { byCondition, conditionsInTurn, IN_TURN, itemsOf, opinionsOf, replacedRuns, withoutTwins } from "../items.js";
import type { AnchorOptions } from "../options.js";
import { valuesOf } from "../rows.js";
import { ANCHOR_QUESTION, MODEL_NAMES, subjectOf, TERMS } from "../words.js";
import { type ItemRuns, judge } from "./judge.js";
import { fitRows, fitRun, validate } from "./plain-fits.js";
import { type DetailSetting, detailRun, type RunToDetail } from "./run-details.js";
import { compareModels, summariseRuns } from "./summaries.js";
import { confidenceOf, verdictFindings, verdictRow } from "./verdict.js";

const TABLES = {
  modelFits: {
    title: "How well three rules predict the changes",
    note: "In sample the richer rule always wins, so read the held-out figure, which the interval is for. Selected counts the items in which the rule predicts a held-out replicate best.",
    main: true,
    brief: ["condition", "model", "alpha", "meanBeta", "inSample", "heldOut", "low", "high", "selected", "items"],
  },
  anchorVerdicts: {
    title: "The pull towards a hidden anchor",
    main: true,
    brief: ["condition", "verdict", "items", "hiddenBeta", "hiddenLow", "hiddenHigh"],
  },
  anchorSummary: {
    title: "How well single deliberations determine a plain fit",
    note: "Widths are medians of 95% bootstrap intervals, the anchor's on the tracked value. Drift is the median distance from early to late anchors.",
  },
  anchorTest: {
    title: "What each item gives to the anchor verdict",
    note: "Values: those revised, from the second revision on, by an agent that did so in another replicate too.",
  },
  selection: { title: "Held-out R² and the best rule, by item", columns: { anchor: { label: MODEL_NAMES.anchor } } },
  heldOut: { title: "Held-out R², by item and rule" },
  fits: { title: "The plain fit of each rule, by deliberation" },
  anchorRuns: { title: "Uncertainty, drift and equilibrium of the plain fit, by deliberation" },
  gains: { title: "β of the plain fit, by agent" },
  anchors: { title: "Anchors of the plain fit, by agent and dimension" },
} satisfies Record<string, Omit<Table, "name" | "rows">>;
const TABLE_NAMES = Object.keys(TABLES) as (keyof typeof TABLES)[];
const CUT_TABLES = ["gains", "anchors"] as const;

const TOO_SHORT: Finding = {
  level: "undecided",
  text: "There is not enough data to say: no deliberation has opinions in three rounds or more, and it takes four rounds and two replicates.",
};

const AS_DOTS: Record<string, string> = { anchor: "supported", "no anchor": "negligible" };

function gainFigure(rows: Row[], { level, minGain }: AnchorOptions): Figure {
  const data = rows.map(({ condition, verdict, hiddenBeta, hiddenLow, hiddenHigh }) => ({
    condition,
    verdict: AS_DOTS[String(verdict)] ?? verdict,
    pull: hiddenBeta,
    low: hiddenLow,
    high: hiddenHigh,
  }));
  const [measured, unmeasured] = [true, false].map((has) => data.filter(({ pull }) => (pull !== null) === has));
  const middle = Math.max(minGain, ...valuesOf(measured, "high")) / 2;
  return {
    name: "hiddenGain",
    title: "The pull towards a hidden anchor",
    caption: `Bars are ${confidenceOf(level)}% intervals. An anchor is found where the bar lies above 0, and ruled out where it ends before ${minGain}, the smallest pull that matters.`,
    marks: [
      { type: "interval", data, y: "condition", low: "low", high: "high" },
      { type: "dot", data: measured, x: "pull", y: "condition", verdict: "verdict" },
      {
        type: "text",
        data: unmeasured.map((row) => ({ ...row, middle, text: `not measured: ${row.verdict}` })),
        x: "middle",
        y: "condition",
        text: "text",
      },
    ],
    negligible: [0, minGain],
    reference: { x: 0 },
    xLabel: "Pull: share of the way moved each round",
  };
}

function rSquaredFigure(fits: Row[]): Figure {
  const data = fits.map(({ condition, model, inSample, heldOut, low, high }) => ({
    condition,
    rule: MODEL_NAMES[String(model)],
    inSample,
    heldOut,
    low,
    high,
  }));
  return {
    name: "generalisation",
    title: "In-sample against held-out R²",
    caption:
      "A rule that only fits noise gains in sample and loses on a held-out replicate. On the diagonal it loses nothing. The hidden-anchor rule is set against the DeGroot and Friedkin–Johnsen rules.",
    marks: [
      { type: "interval", data, x: "inSample", low: "low", high: "high", color: "rule" },
      { type: "dot", data, x: "inSample", y: "heldOut", color: "rule" },
    ],
    facet: "condition",
    reference: "diagonal",
    xLabel: "In-sample R²",
    yLabel: "Held-out R²",
  };
}

function methodsOf({ level, minGain }: AnchorOptions): string {
  return (
    "The pull (hidden gain), the share of the way that an agent moves each round towards an anchor that an item's replicates share, " +
    `was estimated by instrumented regression, with a ${confidenceOf(level)}% interval from a jackknife over items. ` +
    `An anchor was reported where the interval lay above 0, and ruled out where it lay below ${minGain}.`
  );
}

function gapFinding({ condition, transitions, dropped }: Row, sitsOut: boolean): Finding {
  const all = counted(Number(transitions) + Number(dropped), "revision");
  return {
    level: "note",
    role: "check",
    text: `In ${condition}, ${sitsOut ? "sitting out and missing answers" : "missing answers"} touch ${dropped} of ${all}, which the fits leave out.`,
    table: "anchorSummary",
  };
}

type Rows = Record<keyof typeof TABLES, Row[]>;

/**
 * Adds the rows of a condition's runs and items. The tables of agents and anchors get one row past `maxRows`, if there
 * is one, which shows that they are cut. Returns the runs for the verdict, and the bootstrap's figures over all agents.
 */
async function fitRuns(
  items: Iterable<Run[]>,
  rows: Rows,
  setting: DetailSetting,
  pool: Pool,
): Promise<{ study: ItemRuns[]; ofAgents: Row }> {
  const study: ItemRuns[] = [];
  const roomIn = (table: Row[]): number => setting.options.maxRows + 1 - table.length;
  function* fitted(): Generator<RunToDetail> {
    for (const replicates of items) {
      study.push(replicates.map((run) => Object.assign(opinionsOf(run), { scripted: scriptedAgents(run) })));
      const runs = replicates
        .filter(({ rounds }) => rounds.length > 2)
        .map(opinionsOf)
        .map(fitRun);
      if (runs.length === 0) continue;
      const { heldOut, selection } = validate(runs);
      rows.heldOut.push(...heldOut);
      rows.selection.push(selection);
      for (const one of runs) {
        rows.fits.push(...fitRows(one));
        // The pool reads ahead, so there may be less room by the time that the rows come.
        const { run, steps, moments, fit } = one;
        yield { run, steps, moments, fit, room: { gains: roomIn(rows.gains), anchors: roomIn(rows.anchors) } };
      }
    }
  }
  const [betaWidths, betaHoldsZero, anchorWidths]: number[][] = [[], [], []];
  for await (const details of pool.map(detailRun, fitted(), { shared: setting })) {
    rows.anchorRuns.push(details.summary);
    for (const name of CUT_TABLES) for (const row of details[name].slice(0, roomIn(rows[name]))) rows[name].push(row);
    for (const width of details.betaWidths) betaWidths.push(width);
    for (const holds of details.betaHoldsZero) betaHoldsZero.push(holds);
    for (const width of details.anchorWidths) anchorWidths.push(width);
  }
  const ofAgents = {
    betaWidth: median(betaWidths),
    betaHoldsZero: mean(betaHoldsZero),
    anchorWidth: median(anchorWidths),
  };
  return { study, ofAgents };
}

export async function analyzeAnchors(
  data: StudyData,
  options: AnchorOptions,
  pool: Pool = inProcess,
): Promise<Analysis> {
  const cut = new Set<string>();
  const withSitting = new Set<unknown>();
  const setting = { options, seed: data.seed };
  const verdicts = new Map<unknown, ReturnType<typeof verdictFindings>>();
  const inTurn = conditionsInTurn(data);
  const rows = await byCondition(data, TABLE_NAMES, async (condition, rows) => {
    if (inTurn.includes(condition)) return;
    const { study, ofAgents } = await fitRuns(itemsOf(data, condition), rows, setting, pool);
    for (const name of CUT_TABLES) if (rows[name].splice(options.maxRows).length > 0) cut.add(name);
    if (study.length === 0) return;
    if (study.flat().some(({ sitsOut }) => sitsOut)) withSitting.add(condition);
    const judgement = await judge(study, options, pool);
    rows.anchorTest = judgement.items.map((item) => ({ condition, ...item }));
    rows.anchorVerdicts.push(verdictRow(condition, judgement, rows.anchorRuns, options.minGain));
    verdicts.set(condition, verdictFindings(subjectOf(data, condition), judgement, options));
    if (rows.fits.length === 0) return;
    rows.modelFits = compareModels(condition, rows);
    rows.anchorSummary.push(summariseRuns(condition, rows.anchorRuns, ofAgents));
  });

  const isEmpty = rows.fits.length === 0;
  const judged = isEmpty
    ? []
    : withoutTwins(data, rows.anchorVerdicts).flatMap(({ condition }) => verdicts.get(condition) ?? []);
  const answers = isEmpty ? [TOO_SHORT] : judged.map(({ answer }) => answer);
  const findings = judged.flatMap(({ details }) => details);
  findings.push(
    ...withoutTwins(data, rows.anchorSummary)
      .filter(({ dropped }) => dropped)
      .map((row) => gapFinding(row, withSitting.has(row.condition))),
    ...replacedRuns(data, "the search for an anchor"),
    ...inTurn.map((name): Finding => ({ level: "warning", text: `No anchor is looked for in ${name}: ${IN_TURN}.` })),
  );
  const tables = TABLE_NAMES.map((name): Table => ({ name, ...TABLES[name], rows: rows[name] }));
  for (const table of tables) {
    if (isEmpty) table.main = false;
    if (cut.has(table.name)) {
      table.note = `Only the first ${options.maxRows} rows of each condition are kept. Raise \`maxRows\` for more.`;
      findings.push({
        level: "note",
        role: "detail",
        text: `The table "${table.title}" is not complete. ${table.note}`,
        table: table.name,
      });
    }
  }
  const gains = withoutTwins(data, rows.anchorVerdicts);
  const main = gains.some(({ hiddenBeta }) => hiddenBeta !== null) ? gainFigure(gains, options) : undefined;
  return {
    tables,
    figures: [...(main ? [main] : []), ...(rows.heldOut.length > 0 ? [rSquaredFigure(rows.modelFits)] : [])],
    questions: [
      {
        text: ANCHOR_QUESTION,
        answers,
        table: isEmpty ? undefined : "anchorVerdicts",
        figure: main?.name,
        isSecondary: rows.anchorVerdicts.every(({ verdict }) => verdict === "not enough data"),
      },
    ],
    findings,
    terms: TERMS,
    methods: isEmpty ? undefined : methodsOf(options),
  };
}
