import { formatCount, sum } from "@delibera/stats";
import { type Draft, REPEATED_CHOICE } from "./build-items.js";
import type { ItemRecords } from "./rows.js";

const MOST_EXPLAINED = 5;
const MOST_NAMED = 100;
const WITHOUT_GOLD = "If the right answers are withheld, --column gold= runs without them.";

export function listIds(drafts: Draft[]): string {
  const ids = drafts.slice(0, MOST_NAMED).map(({ item }) => item.id);
  return ids.join(", ") + (drafts.length > MOST_NAMED ? ` and ${formatCount(drafts.length - MOST_NAMED)} more` : "");
}

function problemOf({ row, item, problem }: Draft, { broken }: ItemRecords): string {
  const fault = broken?.get(row);
  if (!fault) return `item "${item.id}": ${problem}`;
  return fault.lineCount > 1 ? `${fault.problem} The row takes in ${fault.lineCount} lines.` : fault.problem;
}

const countOf = (bad: Draft[], total: number): string => `${formatCount(bad.length)} of ${formatCount(total)} items`;

/**
 * By default one item in 20 may be bad, or up to 5 while they are at most a quarter. More suggests that the file is
 * misread. A repeated choice suggests no such thing, and up to half of the items may have one.
 */
function refuseMany(bad: Draft[], total: number, source: ItemRecords, maxShare?: number): void {
  const rowsIn = (some: Draft[]): number => sum(some.map(({ row }) => source.broken?.get(row)?.lineCount ?? 1));
  const suspect = bad.filter(({ problem }) => !problem?.endsWith(REPEATED_CHOICE));
  const areFew = rowsIn(suspect) <= Math.max(total / 20, Math.min(5, total / 4)) && bad.length <= total / 2;
  const share = Math.min(1, Math.ceil((100 * rowsIn(bad)) / total) / 100);
  if (bad.length < total && (maxShare === undefined ? areFew : share <= maxShare)) return;
  const [first] = suspect.length > 0 ? suspect : bad;
  const fix = bad.length <= total / 2 ? "" : "Check the task, or name the columns with --column. ";
  const rest = bad.length < total ? `To run the others, add --set items.maxLeftOut=${share}.` : WITHOUT_GOLD;
  const summary = bad.length > 1 && maxShare !== 0 ? `\n${countOf(bad, total)} cannot be used. ${fix}${rest}` : "";
  throw source.error(first.row, problemOf(first, source) + summary.trimEnd());
}

/** Returns the good items, and notes the bad ones. */
export function leaveOut(drafts: Draft[], source: ItemRecords, maxShare: number | undefined, notes: string[]): Draft[] {
  const isBad = ({ row, problem }: Draft): boolean => problem !== undefined || source.broken?.has(row) === true;
  const bad = drafts.filter(isBad);
  if (bad.length === 0) return drafts;
  refuseMany(bad, drafts.length, source, maxShare);
  const explain = (draft: Draft): string => `${source.placeOf(draft.row)}: ${problemOf(draft, source).slice(0, 200)}`;
  const lines = bad.slice(0, MOST_EXPLAINED).map(explain);
  if (bad.length > MOST_EXPLAINED) lines.push(`and the items ${listIds(bad.slice(MOST_EXPLAINED))}`);
  notes.push([`Left out ${countOf(bad, drafts.length)}:`, ...lines].join("\n  "));
  return drafts.filter((draft) => !isBad(draft));
}
