import { InputError, type Item, suggest } from "@delibera/core";
import { formatCount, groupBy, Random } from "@delibera/stats";
import { STRATA } from "./known-shapes.js";
import type { ItemOptions } from "./options.js";
import type { Rows } from "./rows.js";

/**
 * Draws `size` items, keeping the share of each stratum. The items are put in one order that does not depend on `size`,
 * so a larger sample begins with the smaller one.
 */
function sampleItems(items: Item[], size: number, seed: number, stratumOf: (item: Item) => string): Item[] {
  const ranked = [...groupBy(items, stratumOf)].flatMap(([stratum, members]) => {
    // Each stratum's items are spread evenly from 0 to 1. The random offset gives every item the same chance.
    const offset = new Random(seed, "stratum", stratum).uniform();
    return members
      .map((item) => ({ item, draw: new Random(seed, "sample", item.id).uniform() }))
      .sort((a, b) => a.draw - b.draw)
      .map(({ item }, rank) => ({ item, position: (rank + offset) / members.length }));
  });
  return ranked
    .sort((a, b) => a.position - b.position)
    .slice(0, size)
    .map(({ item }) => item);
}

/** The sample that the options ask for, or else all items. */
export function drawSample(
  all: Item[],
  rows: Rows,
  { sample, stratify }: ItemOptions,
  seed: number,
  notes: string[],
): Item[] {
  if (stratify && !sample) throw new InputError("`items.stratify` needs `items.sample`.");
  if (!sample) return all;
  const fields = [...new Set(all.flatMap((item) => Object.keys(item.fields)))];
  const [usual] = STRATA.flatMap((name) => rows.column(name) ?? []).filter((name) => fields.includes(name));
  const by = stratify ? (rows.column(stratify) ?? stratify.toLowerCase()) : (usual ?? "none");
  const known = [...fields, "gold", "none"];
  if (!known.includes(by))
    throw new InputError(`The sample cannot be stratified by "${stratify}". ${suggest(by, known)}`);
  const chosen = sampleItems(all, sample, seed, (item) => String(by === "gold" ? item.gold : item.fields[by]));
  const strata = by === "none" ? "" : `, stratified by ${by}`;
  notes.push(`The sample is ${formatCount(chosen.length)} of ${formatCount(all.length)} items${strata}.`);
  return chosen;
}
