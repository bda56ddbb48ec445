import { LETTERS } from "@delibera/core";
import { formatCount, Random } from "@delibera/stats";
import type { Draft } from "./build-items.js";
import type { ChoiceSource } from "./choice-sources.js";
import { NONE, wholeReading } from "./gold-choices.js";
import { listIds } from "./leave-out.js";
import type { ItemUse } from "./options.js";
import { dependsOnLetters, favouredPlace, shuffleChoices } from "./shuffle.js";

/** Why the choices need shuffling, if they do. Labels that all items share, such as yes and no, keep their order. */
function reasonToShuffle(drafts: Draft[], { isUnordered }: ChoiceSource): string | undefined {
  const first = drafts[0].choices.join("\0");
  if (drafts.length > 1 && drafts.every(({ choices }) => choices.join("\0") === first)) return undefined;
  if (isUnordered) return "the file gives right and wrong answers, in no order";
  const answered = drafts.flatMap(({ place, choices }) => (place === NONE ? [] : { place, size: choices.length }));
  const favoured = favouredPlace(answered);
  if (!favoured) return undefined;
  const where = favoured.place === "last" ? "last" : (LETTERS[favoured.place] ?? favoured.place + 1);
  return `the right one is ${where} in ${formatCount(favoured.count)} of ${formatCount(answered.length)} items`;
}

/** The right answer, or a field that the scenario uses, such as a decoy, may name a choice by its letter. */
function replaceLetters(drafts: Draft[], fields: Iterable<string>): void {
  for (const { item, choices, place } of drafts) if (place !== NONE) item.gold = choices[place];
  const lists = drafts.map(({ choices }) => ({ texts: choices }));
  for (const name of fields) {
    const reading = wholeReading(
      drafts.map(({ item }) => String(item.fields[name] ?? "")),
      lists,
    );
    if (!reading || reading.way === "text") continue;
    for (const [row, place] of reading.places.entries())
      if (place !== NONE) drafts[row].item.fields[name] = lists[row].texts[place];
  }
}

/** Gives each item its choices in a seeded order, where that is asked for or needed. Returns notes on what it did. */
export function orderChoices(
  all: Draft[],
  source: ChoiceSource,
  isAsked: boolean | undefined,
  { named, seed = 0 }: ItemUse,
): string[] {
  const drafts = all.filter(({ choices }) => choices.length > 0);
  const reason = drafts.length > 0 ? reasonToShuffle(drafts, source) : undefined;
  if (!isAsked && !reason) return [];
  const shown = source.isUnordered ? undefined : source.columns.find((name) => name !== "choices" && named?.has(name));
  if (!(isAsked ?? !shown)) {
    const why = isAsked === false ? "" : `, as the scenario shows {{item.${shown}}} itself`;
    return [`Choices keep their order${why}, though ${reason}. A liking for one place will look like accuracy.`];
  }
  replaceLetters(
    drafts,
    [...(named ?? [])].filter((name) => !source.columns.includes(name)),
  );
  const fixed: Draft[] = [];
  for (const draft of drafts) {
    const { item, choices } = draft;
    if (!source.isUnordered && dependsOnLetters(item.text, choices)) fixed.push(draft);
    else
      item.fields.choices = shuffleChoices(choices, source.isUnordered === true, new Random(seed, "choices", item.id));
  }
  const notes = [`Choices are shown in a seeded order, the same in all arms${isAsked ? "" : `, since ${reason}`}.`];
  if (fixed.length > 0) notes.push(`Items that name choices by their letters keep their order: ${listIds(fixed)}.`);
  return notes;
}
