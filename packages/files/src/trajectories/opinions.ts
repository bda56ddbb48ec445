import { InputError, type OpinionSpace } from "@delibera/core";
import { formatCount, sum } from "@delibera/stats";
import type { Grid } from "./grid.js";
import type { Layout } from "./layout.js";
import type { ImportOptions } from "./options.js";

type Kind = OpinionSpace["kind"];

/** Probabilities that are rounded to two places miss 1 by about this much. */
const SUM_TOLERANCE = 0.0201;
const EXACT_TOLERANCE = 1e-6;

/** What the answers of a file have in common. A short answer lists some of its item's dimensions, and not all. */
function describeAnswers(grids: Grid[]) {
  const facts = { oneHot: true, negativeRow: -1, whole: 0, wholeGap: 0, short: 0, shortGap: 0, shortRow: -1 };
  let besideShort = 0;
  for (const { values, origins, dimensions } of grids) {
    const width = dimensions.length;
    const { short, whole } = facts;
    for (let start = 0; start < values.length; start += width) {
      let total = 0;
      let listed = 0;
      let row = -1;
      for (let index = start; index < start + width; index++) {
        if (origins[index] < 0) continue;
        row = origins[index];
        listed++;
        total += values[index];
        if (values[index] < 0) facts.negativeRow = row;
        if (values[index] % 1) facts.oneHot = false;
      }
      if (listed === 0 || Number.isNaN(total)) continue;
      const gap = Math.abs(total - 1);
      if (listed === width) {
        facts.whole++;
        facts.wholeGap = Math.max(facts.wholeGap, gap);
      } else {
        if (facts.short++ === 0) facts.shortRow = row;
        facts.shortGap = Math.max(facts.shortGap, gap);
      }
    }
    if (facts.short > short) besideShort += facts.whole - whole;
  }
  const isSigned = facts.negativeRow >= 0;
  // Lists are short as a rule. A few short answers have lost a row, unless nothing is left for it.
  const areLists = facts.short > besideShort && !isSigned;
  const shortAddUp = facts.shortGap <= (areLists ? SUM_TOLERANCE : EXACT_TOLERANCE);
  const sumToOne =
    !isSigned && facts.whole + facts.short > 0 && facts.wholeGap <= SUM_TOLERANCE && (shortAddUp || !areLists);
  return { ...facts, areLists, shortAddUp, sumToOne };
}

/** An answer with no value at all stays missing. */
function completeAnswers({ values, origins, dimensions }: Grid, fillsZeros: boolean, rescales: boolean): void {
  for (let start = 0; start < values.length; start += dimensions.length) {
    const answer = values.subarray(start, start + dimensions.length);
    if (answer.every(Number.isNaN)) continue;
    for (let index = 0; fillsZeros && index < answer.length; index++) if (origins[start + index] < 0) answer[index] = 0;
    const total = rescales ? sum(answer) : 1;
    if (total !== 1) for (let index = 0; index < answer.length; index++) answer[index] /= total;
  }
}

export interface Reading {
  /** Absent when it depends on the number of dimensions alone. */
  kind?: Kind;
  /** A label that nobody lists is still a label, worth 0. */
  isOpen: boolean;
}

/** Decides what kind of answers the file holds and what an unlisted dimension is worth, and completes the grids. */
export function settleAnswers(
  layout: Layout,
  grids: Grid[],
  areLabels: boolean,
  options: ImportOptions,
  notes: string[],
): Reading {
  if (options.kind === "text") return { kind: "text", isOpen: false };
  if (areLabels) return { kind: "choice", isOpen: true };
  const { table } = layout;
  const facts = describeAnswers(grids);
  const isVector = grids.some(({ dimensions }) => dimensions.length > 1);
  const rescales = options.kind === "distribution";
  if (options.kind && options.kind !== "scores" && isVector === (options.kind === "number")) {
    const count = isVector ? "several dimensions" : "one dimension";
    throw new InputError(`--kind ${options.kind} does not suit ${table.path}, whose answers have ${count}.`);
  }
  if (rescales && facts.negativeRow >= 0) throw table.error(facts.negativeRow, "a probability cannot be negative.");
  const shown = isVector && facts.sumToOne ? (facts.oneHot ? "choice" : "distribution") : undefined;
  const kind = options.kind ?? shown;
  const isStatedOpen = options.unlisted ? options.unlisted === "zero" : rescales || options.kind === "choice";
  const isShownOpen = !options.unlisted && !options.kind && shown !== undefined && facts.shortAddUp;
  if (facts.areLists && !options.unlisted && !kind) {
    throw table.error(
      facts.shortRow,
      "this answer, like most, lists only some of its item's dimensions. For top-k lists give --kind distribution, " +
        "which takes the rest as 0 and rescales each list to sum to 1. Else give --unlisted zero or --unlisted missing.",
    );
  }
  const fillsZeros = (isStatedOpen || isShownOpen) && facts.short > 0;
  if (fillsZeros || rescales) for (const grid of grids) completeAnswers(grid, fillsZeros, rescales);
  if (facts.short > 0 && !options.unlisted) {
    const worth = fillsZeros ? `are 0${isShownOpen ? ", since the listed ones sum to 1" : ""}` : "are missing";
    notes.push(`Answers that list only some dimensions: ${formatCount(facts.short)}. The unlisted values ${worth}.`);
  }
  return { kind, isOpen: fillsZeros || isStatedOpen };
}
