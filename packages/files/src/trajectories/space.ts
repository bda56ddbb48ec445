import { type OpinionSpace, suggest } from "@delibera/core";
import { loneNumber } from "../numbers.js";
import type { Grid } from "./grid.js";
import { statedOnce } from "./group-rows.js";
import type { Layout } from "./layout.js";
import type { Reading } from "./opinions.js";

type Kind = OpinionSpace["kind"];
const KINDS: readonly string[] = ["scores", "distribution", "choice", "number", "text"];

function goldIndex({ dimensions, gold }: Grid): number {
  const index = dimensions.indexOf(gold.text);
  return index >= 0 ? index : dimensions.findIndex((name) => name.toLowerCase() === gold.text.toLowerCase());
}

/** Adds a dimension that is 0 in every answer. `origins` keeps its old width, so the graphs must be read first. */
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

/** Where answers name their own labels, the right one may be one that nobody named. */
export function addUnnamedGold({ table, isImported }: Layout, grids: Grid[], notes: string[]): void {
  // An item that nobody answered keeps its gold, so that it counts in the accuracy over all answers.
  for (const grid of grids)
    if (grid.gold.text && grid.roundCount > 0 && grid.dimensions.length === 0) widen(grid, grid.gold.text);
  const unnamed = grids.filter((grid) => grid.gold.text && grid.dimensions.length > 0 && goldIndex(grid) < 0);
  if (unnamed.length === 0) return;
  const [{ gold, dimensions }] = unnamed;
  if (!isImported && !grids.some((grid) => goldIndex(grid) >= 0 && !grid.values.every(Number.isNaN))) {
    const fix = `Write gold as the answers are written, or ignore it with --column gold=. ${suggest(gold.text, dimensions)}`;
    throw table.error(gold.row, `no answer in the file names its item's gold, such as "${gold.text}". ${fix}`);
  }
  notes.push(`Runs whose gold no answer names, such as "${gold.text}": ${unnamed.length}. It is 0 throughout them.`);
  for (const grid of unnamed) widen(grid, grid.gold.text);
}

/** What a run's values mean. */
export function spaceOf(layout: Layout, grid: Grid, { kind, isOpen }: Reading): OpinionSpace {
  const { table, meta } = layout;
  const { text: gold, row } = grid.gold;
  const stated = (name: string): string => statedOnce(layout, meta[name], grid).text;
  const statedNumber = (name: string): number | undefined => loneNumber(stated(name));
  const index = goldIndex(grid);
  const { dimensions } = grid;
  const ownKind = KINDS.includes(stated("kind")) ? (stated("kind") as Kind) : undefined;
  const space: OpinionSpace = { kind: ownKind ?? kind ?? (dimensions.length === 1 ? "number" : "scores"), dimensions };
  if (index >= 0 || (dimensions.length === 1 && !isOpen)) space.gold = Math.max(index, 0);
  if (gold && index < 0 && dimensions.length > 0) {
    if (dimensions.length === 1) space.goldValue = loneNumber(gold);
    if (space.goldValue === undefined)
      throw table.error(row, `gold "${gold}" is none of this item's dimensions. ${suggest(gold, dimensions)}`);
  }
  if (!meta.kind) return space;
  if (/^true$/i.test(stated("open"))) space.isOpen = true;
  const [min, max, step, top] = ["min", "max", "step", "top"].map(statedNumber);
  if (min !== undefined && max !== undefined) space.range = [min, max];
  if (step !== undefined) space.rounding = top === undefined ? { step } : { step, top };
  return space;
}
