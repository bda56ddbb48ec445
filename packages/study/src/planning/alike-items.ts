// A plan of very many items plays one of each set that is alike, and counts it for the whole set.
import type { Item } from "@delibera/core";
import { groupBy, sum } from "@delibera/stats";
import type { Job } from "../backlog.js";
import type { ScoreJob } from "../scoring.js";
import type { StudyStore } from "../store/study-store.js";

/** All that is left to do on one item. */
export type ItemJobs = (Job | ScoreJob)[];

/** Items that are alike, led by the one nearest their mean length. */
type ItemSet = ItemJobs[];

/** A sample has about so many deliberations and scorings, in one replicate, but never fewer items than this. */
const SAMPLE = { jobs: 1000, fewestItems: 200 };
/** The longest item of a set over its shortest, so that a few very long items count in full. */
const WIDEST_RATIO = 1.05;

const lengthOf = ({ text, fields }: Item): number => text.length + Object.values(fields).join().length;

/** What can change the number of an item's calls: its jobs, the cells that it fills, its choices, and who has replies. */
function kindOf(jobs: ItemJobs, reused: readonly StudyStore[]): string {
  const { id, gold, fields } = jobs[0].item;
  return JSON.stringify([
    jobs.map((job) => ("protocol" in job ? job.protocol.condition : [job.arm.name, job.scorer.name])),
    gold === undefined,
    Object.entries(fields).map(([name, cell]) => [name, Array.isArray(cell) ? cell.length : cell !== ""]),
    typeof fields.choices === "string" && fields.choices.split("|").length,
    reused.map((store) => store.item(id) !== undefined),
  ]);
}

function byLength(items: ItemJobs[], largest: number): ItemSet[] {
  const sets: { jobs: ItemJobs; length: number }[][] = [];
  const measured = items.map((jobs) => ({ jobs, length: lengthOf(jobs[0].item) }));
  for (const one of measured.sort((a, b) => a.length - b.length)) {
    const last = sets.at(-1);
    if (last && last.length < largest && one.length <= WIDEST_RATIO * last[0].length) last.push(one);
    else sets.push([one]);
  }
  return sets.map((set) => {
    const mean = sum(set.map(({ length }) => length)) / set.length;
    // Of two that are as near, the longer leads, so that a cost errs upwards. Else the earlier does, as it is run first.
    return set
      .sort((a, b) => Math.abs(a.length - mean) - Math.abs(b.length - mean) || b.length - a.length)
      .map(({ jobs }) => jobs);
  });
}

/** The sets of each kind of item. In a small study every item is a set of its own. */
export function alikeItems(pending: ItemJobs, reused: readonly StudyStore[]): ItemSet[][] {
  const items = [...groupBy(pending, ({ item }) => item).values()];
  const played = sum(items.map((jobs) => jobs.filter(({ replicate }) => replicate === jobs[0].replicate).length));
  const largest = Math.floor(Math.min(played / SAMPLE.jobs, items.length / SAMPLE.fewestItems));
  if (largest < 2) return [items.map((jobs) => [jobs])];
  return [...groupBy(items, (jobs) => kindOf(jobs, reused)).values()].map((ofKind) => byLength(ofKind, largest));
}
