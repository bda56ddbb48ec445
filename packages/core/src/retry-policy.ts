import { Random } from "@delibera/stats";
import { InputError, ProviderError, StoppedError } from "./errors.js";

export const DEFAULT_RETRIES = 8;
/** For a server that has never been reached, which is more often a wrong address than an outage. */
const RETRIES_WHEN_ABSENT = 2;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;

/** A model gave no reply in all its tries. The next model of the chain may take over. */
export class RetriesSpentError extends StoppedError {
  constructor(model: string, tries: number, problem: string) {
    super(`${model} gave no reply in ${tries} ${tries > 1 ? "tries" : "try"}: ${problem}`);
  }
}

export interface Circumstances {
  timedOut?: boolean;
  /** The server may charge although no reply came. */
  mayBeBilled?: boolean;
  /** The carrier failed and not the model, so none of the call's tries is used up. */
  isExcused?: boolean;
}

/** A failed try of which more is known than its fault. */
export class TrialError extends ProviderError {
  constructor(
    { fault, message, retryAfterMs }: Pick<ProviderError, "fault" | "message" | "retryAfterMs">,
    readonly circumstances: Circumstances,
  ) {
    super(fault, message, retryAfterMs);
  }
}

export function circumstancesOf(error: unknown): Circumstances {
  return error instanceof TrialError ? error.circumstances : {};
}

/** Doubles with each failure. The key spreads calls that failed together over the upper half of the wait. */
export function backOff(failures: number, key: string): number {
  const longest = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (failures - 1));
  return (longest * (1 + new Random("back-off", key, failures).uniform())) / 2;
}

export function retriesFor({ message }: ProviderError, hasEverAnswered: boolean): number {
  return !hasEverAnswered && /ECONNREFUSED|ENOTFOUND/.test(message) ? RETRIES_WHEN_ABSENT : DEFAULT_RETRIES;
}

/** The error that ends the run, for a fault that waiting will not clear. */
export function finalError(model: string, error: ProviderError): Error | undefined {
  const { fault, retryAfterMs = 0 } = error;
  const message = `${model}: ${error.message}`;
  if (fault === "request") return new InputError(message, { cause: error });
  if (fault === "auth" || fault === "quota") return new StoppedError(message, { cause: error });
  if (retryAfterMs <= LONGEST_RETRY_AFTER_MS) return undefined;
  return new StoppedError(`${message}\nThe server asks for a wait of ${Math.round(retryAfterMs / 60_000)} minutes.`);
}

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
const SHORTEST_SECRET = 8;

/** Servers echo keys in their errors, and a provider from a plugin may pass them on. */
export function withoutSecrets(error: ProviderError, env: Record<string, string | undefined>): ProviderError {
  let { message } = error;
  for (const [name, value = ""] of Object.entries(env)) {
    if (value.length >= SHORTEST_SECRET && SECRET_NAME.test(name)) message = message.replaceAll(value, `[${name}]`);
  }
  return new TrialError({ ...error, message }, circumstancesOf(error));
}
