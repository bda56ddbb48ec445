import type { Row } from "@delibera/core";

/** Changes between right and wrong. An agent that is half right, with two favourites, counts half to each side. */
export class Flips {
  #wasRight = 0;
  #wasWrong = 0;
  #rightToWrong = 0;
  #wrongToRight = 0;

  add(before: Float64Array, after: Float64Array): void {
    for (let agent = 0; agent < before.length; agent++) {
      const change = after[agent] - before[agent];
      if (Number.isNaN(change)) continue;
      this.#wasRight += before[agent];
      this.#wasWrong += 1 - before[agent];
      if (change < 0) this.#rightToWrong -= change;
      else this.#wrongToRight += change;
    }
  }

  row(): Row | undefined {
    if (this.#wasRight + this.#wasWrong === 0) return undefined;
    const lacking = this.#wasRight === 0 ? "right" : this.#wasWrong === 0 ? "wrong" : undefined;
    return {
      wasRight: this.#wasRight,
      rightToWrong: this.#rightToWrong,
      rightToWrongRate: lacking === "right" ? null : this.#rightToWrong / this.#wasRight,
      wasWrong: this.#wasWrong,
      wrongToRight: this.#wrongToRight,
      wrongToRightRate: lacking === "wrong" ? null : this.#wrongToRight / this.#wasWrong,
      reason: lacking ? `no answer was ${lacking} to begin with` : null,
    };
  }
}
