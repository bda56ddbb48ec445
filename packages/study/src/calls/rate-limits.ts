import { InputError, type ModelRequest } from "@delibera/core";
import { checkNames, type ModelName, namesOf, readNamed } from "./named-values.js";
import { CHARACTERS_PER_TOKEN, outputCap, promptText } from "./tokens.js";

/** A limit for the whole run, `NAME=LIMIT` for the models of that name together, or a list of these. */
export type PerMinute = number | string | readonly (number | string)[];

const MINUTE = 60_000;

/** At most so many requests, evenly spaced, or so many tokens in any minute. */
export class RateLimit {
  readonly #recent: { at: number; amount: number }[] = [];
  #total = 0;

  constructor(
    readonly unit: "requests" | "tokens",
    readonly perMinute: number,
    readonly name?: string,
  ) {}

  covers(model: ModelName): boolean {
    return this.name === undefined || namesOf(model).includes(this.name);
  }

  /** The earliest time at which the request may leave. One that is larger than the limit goes alone. */
  readyAt(request: ModelRequest, now: number): number {
    const recent = this.#recent;
    while (recent.length > 0 && recent[0].at <= now - MINUTE) this.#total -= recent.shift()?.amount ?? 0;
    if (recent.length === 0) return now;
    if (this.unit === "requests") return recent[recent.length - 1].at + MINUTE / this.perMinute;
    return this.#total + this.#amountOf(request) <= this.perMinute ? now : recent[0].at + MINUTE;
  }

  /** Counts a request, and returns the function that corrects its tokens once they are known. */
  take(request: ModelRequest, now: number): (tokens: number) => void {
    const entry = { at: now, amount: this.#amountOf(request) };
    this.#recent.push(entry);
    this.#total += entry.amount;
    return (tokens) => {
      if (this.unit === "requests" || !this.#recent.includes(entry)) return;
      this.#total += tokens - entry.amount;
      entry.amount = tokens;
    };
  }

  #amountOf(request: ModelRequest): number {
    if (this.unit === "requests") return 1;
    return Math.ceil(promptText(request).length / CHARACTERS_PER_TOKEN) + outputCap(request);
  }
}

export function rateLimits(
  { rpm, tpm }: { rpm?: PerMinute; tpm?: PerMinute },
  models: readonly ModelName[],
): RateLimit[] {
  const read = (flag: string, unit: RateLimit["unit"], given?: PerMinute): RateLimit[] => {
    const entries = readNamed(given);
    checkNames(flag, entries, models);
    return entries.map(({ name, value }) => {
      if (!/^[1-9]\d*$/.test(value))
        throw new InputError(
          `${flag}: expected a whole number of ${unit} per minute, or NAME=NUMBER; received "${value}".`,
        );
      return new RateLimit(unit, Number(value), name);
    });
  };
  return [...read("--rpm", "requests", rpm), ...read("--tpm", "tokens", tpm)];
}
