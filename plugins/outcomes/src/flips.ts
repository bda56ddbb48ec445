import { addToCount, type Row, type Run } from "@delibera/core";

/** Changes between right and wrong. An agent that is half right, with two favourites, counts half to each side. */
export class Flips {
  readonly #counts = { wasRight: 0, wasWrong: 0, rightToWrong: 0, wrongToRight: 0 };

  /** Where `areDraws`, an agent's two values are the chances that two separate draws are right. */
  add(
    before: Float64Array,
    after: Float64Array,
    run: Pick<Run, "item" | "replicate">,
    areDraws?: (agent: number) => boolean,
  ): void {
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
