import { type Condition, type Finding, InputError, pairConditions, type Run, type StudyData } from "@delibera/core";
import type { Observations } from "./observation.js";

// A name may raise a score wherever the peers stand. That would pass for a pull if they stood more often on one side,
// as they must where first scores lie at an end of the scale. So each first score meets them on both sides.

/** Two conditions that differ only in the peers' side, as one. */
export interface Sided extends Condition {
  sides: [above: Condition, below: Condition];
}

export function joinSides(conditions: readonly Condition[]): Sided[] {
  const pairs = pairConditions(conditions, ["above", "below"]);
  if (2 * pairs.length !== conditions.length || pairs.some(({ identical }) => identical))
    throw new InputError(
      "name-effect needs the peers on both sides in every condition. Add a factor with the levels `above` and " +
        "`below`, which set the `side` of set-gap, as trust-probe does.",
    );
  return pairs.map(({ group, first, second }) => ({
    ...first,
    name: group,
    levels: Object.fromEntries(Object.entries(first.levels).filter(([factor, at]) => at === second.levels[factor])),
    sameAs: pairs.find((twin) => twin.first.name === first.sameAs)?.group,
    sides: [first, second],
  }));
}

/** `pull` is the mean move towards the peers on the two sides, and `shift` the mean move up the scale. */
type Move = "pull" | "shift";

/**
 * One revision that starts at half the difference of the two. The peers then stand a gap above the agent, or with it
 * where the scale had room on one side only, which gives no signal.
 */
function joinRuns(above: Run, below: Run, move: Move): Run {
  if (above.rounds.length < 2) return above;
  if (below.rounds.length < 2) return below;
  const [[fromAbove, toAbove], [fromBelow, toBelow]] = [above.rounds, below.rounds];
  const sign = move === "pull" ? -1 : 1;
  const before = fromAbove.map((value, slot) => (value - fromBelow[slot]) / 2);
  const after = before.map(
    (value, slot) => value + (toAbove[slot] - fromAbove[slot] + sign * (toBelow[slot] - fromBelow[slot])) / 2,
  );
  const status = above.status === "valid" ? below.status : above.status;
  // The mean of two whole scores may be a half, which would otherwise pass for a continuous answer.
  return { ...above, status, rounding: { step: 0.5 }, rounds: [before, after] };
}

/** Revisions with their two sides joined. One whose other side is unfinished is left out. */
export function onBothSides(revisions: StudyData, conditions: readonly Sided[], move: Move): StudyData {
  const keyOf = ({ item, replicate }: Run): string => `${item}\0${replicate}`;
  return {
    ...revisions,
    conditions,
    *runs(only) {
      for (const { name, sides } of conditions.filter(({ name }) => !only || only.condition === name)) {
        const [above, below] = sides.map((side) => revisions.runs({ condition: side.name }));
        const others = new Map([...below].map((run) => [keyOf(run), run]));
        for (const run of above) {
          const other = others.get(keyOf(run));
          if (other) yield { ...joinRuns(run, other, move), condition: name };
        }
      }
    },
  };
}

export function oneSidedFindings(observations: Observations): Finding[] {
  const runs = [...observations.values()].flat().filter(({ lost, silent }) => !lost && silent.length === 0);
  const oneSided = runs.filter(({ signals }) => signals.length === 0).length;
  const text =
    `${oneSided} of ${runs.length} first scores are left out, as the scale had room for the peers on one side only. ` +
    "There, a pull towards them cannot be told from a shift of the score.";
  return oneSided > 0 ? [{ level: "note", role: "check", text, table: "contrasts" }] : [];
}
