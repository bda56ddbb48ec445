import {
  type Analysis,
  defineJob,
  type Finding,
  inProcess,
  type Pool,
  type Row,
  type RunName,
  type StudyData,
  type Table,
} from "@delibera/core";
import { capitalized, counted, quantile } from "@delibera/stats";
import { momentsOf, stepsOf } from "../dynamics/index.js";
import { byCondition, itemsOf, type Opinions, opinionsOf, replacedRuns, withoutTwins } from "../items.js";
import type { HullOptions } from "../options.js";
import { percent, valuesOf } from "../rows.js";
import { subjectOf, TERMS } from "../words.js";
import { BaselineErrors, baselinesOf, errorsOf } from "./baselines.js";
import { containmentOf, summariseContainment } from "./containment.js";
import { escapeCurve, escapeOf, escapeRate } from "./escape.js";
import { drawRun, FIGURE_ROWS, hullFigures, leadWithFarthest } from "./figures.js";

/** Over all conditions, for the two figures that draw single runs. */
const MOST_FIGURE_ROWS = 24_000;

const TABLES = {
  escapeRates: {
    title: "Escape from the range of the first answers",
    note: "The share of deliberations in which an agent's tracked value leaves the range by more than the tolerance, and the mean overshoot. Noise alone causes escapes too, so they are no evidence of an anchor.",
    main: true,
    brief: ["condition", "tau", "runs", "rate", "low", "high", "overshoot"],
  },
  hullSummary: {
    title: "Movement and containment",
    note: "The first hull is that of the first answers. Inside is a share of deliberations. Margins and distances are medians. The anchors are each deliberation's plain fit, which finds some in noise too.",
  },
  baselines: {
    title: "Error of two rules that predict a deliberation from its first answers",
    note: "Root mean squared error of each rule run forward from the real round 0, beside that of standing still.",
  },
  escape: { title: "Escape and movement of the tracked value, by deliberation" },
  containment: {
    title: "Distance outside each hull, by deliberation",
    note: "The farthest opinion: on the tracked value, in the principal-component plane, and in full dimension.",
  },
} satisfies Record<string, Omit<Table, "name" | "rows">>;
const TABLE_NAMES = Object.keys(TABLES) as (keyof typeof TABLES)[];

const QUESTION = "Do opinions ever leave the range of the first answers?";
const IS_FLAT = "the tracked value never varies";

function answerOf(subject: string, { tau, runs, flat, rate, low, high }: Row): Finding {
  const allRuns = counted(Number(runs), "deliberation");
  const interval = low === null ? "" : ` (${percent(low)} to ${percent(high)})`;
  const text =
    flat === runs
      ? `For ${subject} that cannot be judged: in all ${allRuns} ${IS_FLAT}.`
      : `${capitalized(subject)} leaves that range by more than ${tau} in ${percent(rate)}${interval} of ${allRuns}.${flat ? ` In ${flat} of the ${runs} it cannot, as ${IS_FLAT}.` : ""}`;
  return { level: "note", text, table: "escapeRates" };
}

const measureRun = defineJob(
  import.meta.url,
  "measureRun",
  ({ run, isDrawn }: { run: Opinions; isDrawn: boolean }, options: HullOptions) => {
    const moments = momentsOf(stepsOf(run));
    const baselines = baselinesOf(run, moments);
    const containment = containmentOf(run, moments, options);
    return {
      escape: escapeOf(run),
      containment: containment.row,
      errors: errorsOf(run, baselines),
      drawing: isDrawn ? drawRun(run, baselines, containment) : undefined,
    };
  },
);

export async function analyzeHull(data: StudyData, options: HullOptions, pool: Pool = inProcess): Promise<Analysis> {
  const largestTau = Math.max(...options.tolerances);
  let isCut = false;
  const rows = await byCondition(data, [...TABLE_NAMES, ...FIGURE_ROWS], async (condition, rows) => {
    const errors = new BaselineErrors();
    const hasRoom = (): boolean => rows.paths.length + rows.points.length <= MOST_FIGURE_ROWS / data.conditions.length;
    function* inputs(): Generator<{ run: Opinions; isDrawn: boolean }> {
      for (const runs of itemsOf(data, condition))
        for (const run of runs) yield { run: opinionsOf(run), isDrawn: hasRoom() };
    }
    for await (const measured of pool.map(measureRun, inputs(), { shared: options })) {
      const { escape: escaped, containment, drawing } = measured;
      if (escaped) rows.escape.push(escaped);
      rows.containment.push(containment);
      errors.add(containment as Row & RunName, measured.errors);
      // The pool reads ahead, so the figures may have filled up since the run was sent.
      if (drawing && hasRoom()) for (const name of FIGURE_ROWS) rows[name].push(...drawing[name]);
      else isCut = true;
    }
    if (rows.containment.length === 0) return;
    leadWithFarthest(rows);
    rows.baselines = errors.rows(condition);
    rows.hullSummary.push(summariseContainment(condition, rows.escape, rows.containment, options.within));
    const large = quantile(valuesOf(rows.escape, "margin"), 0.9);
    if (large === null) return;
    rows.escapeRates = options.tolerances.map((tau) => escapeRate(condition, rows.escape, tau));
    rows.curve = escapeCurve(condition, rows.escape, 1.5 * Math.max(large, largestTau));
  });

  const rates = withoutTwins(data, rows.escapeRates).filter(({ tau }) => tau === largestTau);
  const answers = rates.map((row) => answerOf(subjectOf(data, row.condition), row));
  if (rates.some(({ rate }) => rate))
    answers.push({
      level: "note",
      text: "Noise alone can do that, so it is no evidence of an anchor.",
      table: "escapeRates",
    });
  const findings: Finding[] = [];
  const withoutGold = rows.containment.length - rows.escape.length;
  if (withoutGold > 0) {
    const text = `Leaving the range of the first answers is measured on the right answer, so it leaves out ${counted(withoutGold, "deliberation")} with none. Distances to the hull need none.`;
    findings.push({ level: "note", role: "detail", text, table: "containment" });
  }
  const figures = hullFigures(rows, isCut);
  const figure = figures.find(({ name }) => name === "escapeCurve")?.name;
  return {
    tables: TABLE_NAMES.map((name) => ({ name, ...TABLES[name], rows: rows[name] })),
    figures,
    questions: answers.length > 0 ? [{ text: QUESTION, answers, table: "escapeRates", figure, isSecondary: true }] : [],
    findings: [...findings, ...replacedRuns(data, "the comparison with the first answers")],
    terms: TERMS,
  };
}
