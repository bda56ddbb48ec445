// What a reader must know of the data to trust the answers.
import type { Finding } from "@delibera/core";
import { groupBy, listInWords } from "@delibera/stats";
import { quoted } from "./answers.js";
import { COMPARED, type Compared, needsGold } from "./compared.js";
import { type Comparison, type Evidence, talliesOf } from "./comparisons.js";
import { cellsOf, lackAnswers } from "./tables.js";
import type { Tally } from "./tally.js";

/** Calls may differ by this share, as re-asks make them, and still count as the same number. */
const SAME_CALLS = 0.05;
const MOST_NAMED = 6;

function lossOf(tallies: Tally[]): Finding[] {
  const losses = {
    failed: "failed deliberations",
    missing: "missing final answers",
    noVerdict: "verdicts lost to them",
  };
  const lists = Object.entries(losses).flatMap(([loss, words]) => {
    const counts = tallies.map(
      ({ condition, counts: own }) => [condition.name, own[loss as keyof typeof losses]] as const,
    );
    const listed = counts.filter(([, count]) => count > 0).map(([name, count]) => `${count} in ${name}`);
    return listed.length > 0 ? `${words} (${listInWords(listed, MOST_NAMED)})` : [];
  });
  if (lists.length === 0) return [];
  const scored = lackAnswers(tallies) ? "scored as wrong only in accuracy (all)" : "never scored as wrong";
  const text = `Left out of the outcomes, and ${scored}: ${lists.join("; ")}.`;
  return [{ level: "warning", table: "outcomes", text }];
}

function ungradedIn(tallies: Tally[], measure?: Compared): Finding[] {
  const all = new Set(tallies.flatMap(({ items }) => [...items])).size;
  const graded = new Set(tallies.flatMap(({ graded }) => [...graded])).size;
  if (tallies.some(({ means }) => means.withheld.has("accuracy"))) return [];
  if (graded === all || (graded === 0 && !needsGold(measure))) return [];
  const text = `Items that have no right answer, and do not count towards accuracy: ${all - graded} of ${all}.`;
  return [{ level: "warning", table: "outcomes", text }];
}

function unscoredIn(tallies: Tally[]): Finding[] {
  if (!tallies.some(({ unscored }) => unscored.agents)) return [];
  const verdicts = tallies.some(({ unscored }) => unscored.verdicts)
    ? " Nor is the verdict, since it counts their answers."
    : "";
  const text = `Scripted agents are not scored among prompted ones, since they are part of the treatment.${verdicts}`;
  return [{ level: "note", table: "outcomes", text, role: "detail" }];
}

function withheldIn(tallies: Tally[]): Finding[] {
  const withheld = new Map(tallies.flatMap(({ means }) => [...means.withheld]));
  return [...groupBy(withheld, ([, reason]) => reason)].map(([reason, own]) => {
    const measures = listInWords(own.map(([measure]) => COMPARED[measure as Compared].words));
    return { level: "note", role: "detail", table: "outcomes", text: `There is no value for ${measures}: ${reason}.` };
  });
}

function nobodyIn(tallies: Tally[], among: string[] = []): Finding[] {
  if (!tallies.some(({ runs }) => runs > 0) || !tallies.every(({ measuresNobody }) => measuresNobody)) return [];
  const text = `\`among\` names ${listInWords(among.map(quoted))}, who are never asked the study's question, so there are no answers to measure.`;
  return [{ level: "warning", table: "outcomes", text }];
}

/** Where every answer is wrong, or every one right, "no difference" speaks of the items and not of the conditions. */
function floorOrCeilingIn(tallies: Tally[], { unit }: Evidence): Finding[] {
  const accuracies = tallies.map(({ final }) => cellsOf([final], ["accuracy"], unit).accuracy);
  const isAlways = (value: number): boolean => tallies.length > 1 && accuracies.every((one) => one === value);
  if (!isAlways(0) && !isAlways(1)) return [];
  const [all, advice] = isAlways(0)
    ? ["wrong", "Check the right answers against some replies, or use easier items or a stronger model"]
    : ["right", "Use harder items"];
  const text = `Every final answer is ${all} in every condition, so these items cannot show a difference in accuracy. ${advice}.`;
  return [{ level: "warning", table: "outcomes", text }];
}

export function notesOnData(evidence: Evidence): Finding[] {
  const { measure, among } = evidence.options;
  const all = [...evidence.tallies.values()];
  return [
    ...lossOf(all),
    ...ungradedIn(all, measure),
    ...floorOrCeilingIn(all, evidence),
    ...nobodyIn(all, among),
    ...unscoredIn(all),
    ...withheldIn(all),
  ];
}

/** A difference between arms that make different numbers of calls may be owed to the calls alone. */
function unequalCalls(tests: readonly Comparison[], evidence: Evidence): Finding[] {
  const sides = tests
    .flatMap((test) => (test.table === "equalCost" || test.n === 0 ? [] : test.strata))
    .map((stratum) => talliesOf({ strata: [stratum] }, evidence));
  const callsOf = new Map(
    [...new Set(sides.flat())].map((tally) => [tally, Number(cellsOf([tally.final], ["calls"], evidence.unit).calls)]),
  );
  const unequal = sides.filter((own) => {
    const calls = own.flatMap((tally) => (tally.runs > 0 ? (callsOf.get(tally) as number) : []));
    return Math.min(...calls) < (1 - SAME_CALLS) * Math.max(...calls);
  });
  const ranked = [...new Set(unequal.flat())]
    .filter(({ runs }) => runs > 0)
    .sort((a, b) => Number(callsOf.get(a)) - Number(callsOf.get(b)));
  if (ranked.length === 0) return [];
  const [least, most] = [ranked[0], ranked[ranked.length - 1]].map(
    (tally) => `${callsOf.get(tally)?.toFixed(1)} in ${quoted(tally.condition.name)}`,
  );
  const text = `The conditions that are compared make different numbers of calls: from ${least} to ${most} for each deliberation.`;
  return [{ level: "note", role: "check", table: "outcomes", text }];
}

export function notesOnTests(tests: readonly Comparison[], evidence: Evidence): Finding[] {
  const partial = tests.filter(({ used, possibleStrata }) => used > 0 && used < possibleStrata);
  const dropped = tests.reduce((most, test) => Math.max(most, test.dropped), 0);
  const findings: (Finding | false)[] = [
    partial.length > 0 && {
      level: "warning",
      table: partial[0].table,
      text: `Some combinations of levels have no results. ${partial.length} of the effects are averaged over only the combinations that have them on both sides.`,
    },
    dropped > 0 && {
      level: "note",
      role: "check",
      text: `A comparison leaves out up to ${dropped} deliberations, whose counterparts in another condition have no result.`,
    },
  ];
  return [...findings.filter((finding) => finding !== false), ...unequalCalls(tests, evidence)];
}
