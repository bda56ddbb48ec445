import { InputError } from "@delibera/core";
import diff from "microdiff";

const MOST_DIFFERENCES_SHOWN = 5;
const SHOWN_LENGTH = 60;

/** Long texts are shown from just before the point where they part. */
function contrast(before: unknown, after: unknown): string {
  const [was, is] = [before, after].map((value) => JSON.stringify(value) ?? "absent");
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const start = Math.max(was.length, is.length) > SHOWN_LENGTH ? Math.max(0, common - 20) : 0;
  const cut = (text: string): string =>
    `${start > 0 ? "…" : ""}${text.slice(start, start + SHOWN_LENGTH)}${text.length > start + SHOWN_LENGTH ? "…" : ""}`;
  return `was ${cut(was)}, is now ${cut(is)}`;
}

/** `stored` is JSON, or undefined when the study holds nothing to compare with. */
export function refuseChange(subject: string, stored: string | undefined, current: object): void {
  const now = JSON.stringify(current);
  if (stored === undefined || stored === now) return;
  const differences = diff(JSON.parse(stored), JSON.parse(now));
  if (differences.length === 0) return;
  const lines = differences
    .slice(0, MOST_DIFFERENCES_SHOWN)
    .map(
      (change) =>
        `  ${change.path.join(".")}: ${contrast("oldValue" in change ? change.oldValue : undefined, "value" in change ? change.value : undefined)}`,
    );
  throw new InputError(
    `This folder holds a study in which ${subject} differs:\n${lines.join("\n")}\nUndo the change, or give another --out.`,
  );
}
