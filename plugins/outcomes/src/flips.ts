import { addToCount, attendanceOf, EXPECTED, type Row, type Run, type RunName, SAT_OUT, SPOKEN } from "@delibera/core";
import { asSpoken, drawnIn, isCarried, type Means } from "./means.js";
import { creditsOf, type Standards } from "./measure-round.js";
import type { Speakers } from "./speakers.js";

/** Changes between right and wrong. An agent that is half right, with two favourites, counts half to each side. */
export class Flips {
  readonly #counts = { wasRight: 0, wasWrong: 0, rightToWrong: 0, wrongToRight: 0 };

  /** Where `areDraws`, an agent's two values are the chances that two separate draws are right. */
  add(before: Float64Array, after: Float64Array, run: RunName, areDraws?: (agent: number) => boolean): void {
    let [right, wrong, falls, rises] = [0, 0, 0, 0];
    for (let agent = 0; agent < before.length; agent++) {
      const change = after[agent] - before[agent];
      if (Number.isNaN(change)) continue;
      right += before[agent];
      wrong += 1 - before[agent];
      const fall = areDraws?.(agent) ? before[agent] * (1 - after[agent]) : Math.max(0, -change);
      falls += fall;
      rises += fall + change;
    }
    addToCount(this.#counts, "wasRight", run, right);
    addToCount(this.#counts, "wasWrong", run, wrong);
    addToCount(this.#counts, "rightToWrong", run, falls);
    addToCount(this.#counts, "wrongToRight", run, rises);
  }

  row(): Row | undefined {
    const { wasRight, wasWrong, rightToWrong, wrongToRight } = this.#counts;
    if (wasRight + wasWrong === 0) return undefined;
    const lacking = wasRight === 0 ? "right" : wasWrong === 0 ? "wrong" : undefined;
    return {
      ...this.#counts,
      rightToWrongRate: lacking === "right" ? null : rightToWrong / wasRight,
      wrongToRightRate: lacking === "wrong" ? null : wrongToRight / wasWrong,
      reason: lacking ? `no answer was ${lacking} to begin with` : null,
    };
  }
}

/** Counts the changes of one deliberation, which must have a right answer, over both spans. */
export function addFlips(
  {
    flips,
    speakers,
    means,
  }: { flips: Record<"first to last" | "round to round", Flips>; speakers: Speakers; means: Means },
  run: Run,
  agents: Int32Array,
  outcome: RunName,
  standards: Standards,
): void {
  // An expected answer is set against the last one said. Two readings of a probe stand for two separate draws.
  const starts = run.on === EXPECTED ? asSpoken(run) : run;
  const isDrawn = starts === run ? drawnIn(run) : undefined;
  const probe = run.series?.[run.on ?? SPOKEN];
  // A file does not hold a probe's turns, and equal values are no sign: sampled readings often repeat.
  const isRedrawn = (at: number, round: number): boolean =>
    isDrawn?.(agents[at]) === true && round > 0 && !(probe?.turns && isCarried(run, round, agents[at]));
  const attendances = [attendanceOf(run), attendanceOf(run, SAT_OUT)].filter((one) => one !== undefined);
  const first = creditsOf(starts, 0, agents, standards);
  let before: Float64Array = first.slice();
  // Each agent's last answer, if it had a chance to change its first.
  const last = first.map(() => Number.NaN);
  // Over all rounds so far, since a probe may leave some out.
  const asked = new Set<number>();
  const hadChance = new Uint8Array(agents.length);
  for (let round = 1; round < run.rounds.length; round++) {
    const credits = creditsOf(run, round, agents, standards);
    const reached = starts === run ? credits : creditsOf(starts, round, agents, standards);
    const after = credits.slice();
    if (attendances.length === 0 && !probe?.unprobed?.includes(0)) last.set(credits);
    else {
      for (const agent of speakers.askedBy(run, round - 1, agents)) asked.add(agent);
      for (const [at, agent] of agents.entries()) {
        if (!asked.has(agent)) first[at] = reached[at];
        const revises = asked.has(agent) && attendances.every(({ wasAsked }) => wasAsked(agent, round));
        if (revises) hadChance[at] = 1;
        else after[at] = Number.NaN;
        // A probe of the last round also reads those who last spoke before it.
        if (revises || (hadChance[at] && !Number.isNaN(credits[at]))) last[at] = credits[at];
      }
    }
    flips["round to round"].add(before, after, outcome, isDrawn && ((at) => isRedrawn(at, round)));
    before = reached;
  }
  const ends = starts === run ? last : creditsOf(means.ended(run), run.rounds.length - 1, agents, standards);
  flips["first to last"].add(
    first,
    last.map((credit, at) => (Number.isNaN(credit) ? credit : ends[at])),
    outcome,
    isDrawn && ((at) => run.rounds.some((_, round) => isRedrawn(at, round))),
  );
}
