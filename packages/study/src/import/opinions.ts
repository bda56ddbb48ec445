import { InputError, type OpinionSpace, suggest } from "@delibera/core";
import { sum } from "@delibera/stats";
import { PLAIN_NUMBER } from "../files/column.js";
import { formatCount } from "../files/limits.js";
import type { Grid } from "./grid.js";
import { statedOnce } from "./group-rows.js";
import type { Layout } from "./layout.js";
import type { ImportOptions } from "./options.js";

type Kind = OpinionSpace["kind"];
const KINDS: readonly string[] = ["scores", "distribution", "choice", "number", "text"];

/** Probabilities that are rounded to two places miss 1 by about this much. */
const SUM_TOLERANCE = 0.0201;

/** What the answers of a file have in common. A short answer lists some of its item's dimensions, and not all. */
function describeAnswers(grids: Grid[]) {
  const facts = { sumToOne: true, oneHot: true, negativeRow: -1, short: 0, besideShort: 0, shortRow: -1 };
  for (const { values, origins, dimensions } of grids) {
    const width = dimensions.length;
    const shortBefore = facts.short;
    let whole = 0;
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
      if (Math.abs(total - 1) > SUM_TOLERANCE) facts.sumToOne = false;
      if (listed === width) whole++;
      else if (facts.short++ === 0) facts.shortRow = row;
    }
    if (facts.short > shortBefore) facts.besideShort += whole;
  }
  return { ...facts, sumToOne: facts.sumToOne && facts.negativeRow < 0 };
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
  const unlisted = options.unlisted ?? (kind === "distribution" || kind === "choice" ? "zero" : undefined);
  if (!unlisted && !kind && facts.short > facts.besideShort && facts.negativeRow < 0) {
    throw table.error(
      facts.shortRow,
      "this answer, like most, lists only some of its item's dimensions. For top-k lists give --kind distribution, " +
        "which takes the rest as 0 and rescales each list to sum to 1. Else give --unlisted zero or --unlisted missing.",
    );
  }
  const fillsZeros = unlisted === "zero" && facts.short > 0;
  if (fillsZeros || rescales) for (const grid of grids) completeAnswers(grid, fillsZeros, rescales);
  if (facts.short > 0 && !options.unlisted) {
    const worth = fillsZeros ? `are 0${shown ? ", since the listed ones sum to 1" : ""}` : "are missing";
    notes.push(`Answers that list only some dimensions: ${formatCount(facts.short)}. The unlisted values ${worth}.`);
  }
  return { kind, isOpen: fillsZeros || (unlisted === "zero" && !shown) };
}

/** Adds a dimension that is 0 in every answer. */
function widen(grid: Grid, name: string): void {
  const width = grid.dimensions.length;
  const values = new Float64Array(grid.roundCount * grid.agents.length * (width + 1));
  for (let answer = 0; answer * (width + 1) < values.length; answer++) {
    const old = grid.values.subarray(answer * width, (answer + 1) * width);
    values.set(old, answer * (width + 1));
    if (old.every(Number.isNaN)) values[answer * (width + 1) + width] = Number.NaN;
  }
  Object.assign(grid, { values, dimensions: [...grid.dimensions, name] });
}

/** What a run's values mean. It may add the right label to the grid, if nobody named it. */
export function spaceOf(layout: Layout, grid: Grid, { kind, isOpen }: Reading): OpinionSpace {
  const { table, meta } = layout;
  const { text: gold, row } = grid.gold;
  const stated = (name: string): string => statedOnce(layout, meta[name], grid).text;
  const statedNumber = (name: string): number | undefined => readPlain(stated(name));
  let index = grid.dimensions.indexOf(gold);
  if (index < 0) index = grid.dimensions.findIndex((name) => name.toLowerCase() === gold.toLowerCase());
  if (index < 0 && gold && isOpen) {
    index = grid.dimensions.length;
    widen(grid, gold);
  }
  const { dimensions } = grid;
  const ownKind = KINDS.includes(stated("kind")) ? (stated("kind") as Kind) : undefined;
  const space: OpinionSpace = { kind: ownKind ?? kind ?? (dimensions.length === 1 ? "number" : "scores"), dimensions };
  if (index >= 0 || (dimensions.length === 1 && !isOpen)) space.gold = Math.max(index, 0);
  if (gold && index < 0 && dimensions.length > 0) {
    if (dimensions.length === 1) space.goldValue = readPlain(gold);
    if (space.goldValue === undefined)
      throw table.error(row, `gold "${gold}" is none of this item's dimensions. ${suggest(gold, dimensions)}`);
  }
  const [min, max, step, top] = ["min", "max", "step", "top"].map(statedNumber);
  if (min !== undefined && max !== undefined) space.range = [min, max];
  if (step !== undefined) space.rounding = top === undefined ? { step } : { step, top };
  return space;
}

/** A spreadsheet may have saved 0.5 as 0,5. Three digits after a comma are left alone: they may be thousands. */
function readPlain(text: string): number | undefined {
  const form = /^-?[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(",", ".");
  return PLAIN_NUMBER.test(form) ? Number(form) : undefined;
}
