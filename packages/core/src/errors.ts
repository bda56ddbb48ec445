import { distance } from "fastest-levenshtein";

/** Bad input or settings: the user can mend it. Exit code 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** The run ended early with nothing lost, and the same command resumes it. Exit code 3. */
export class StoppedError extends Error {
  override name = "StoppedError";
}

/** A reply that does not answer the question. The message is sent to the model when it is asked again. */
export class InvalidReplyError extends Error {
  override name = "InvalidReplyError";
}

/** Thrown by an executor that will have the reply later. The deliberation is dropped and replayed then. */
export class ParkedError extends Error {
  override name = "ParkedError";
}

/**
 * Why an attempt brought no reply, which decides what happens next.
 * `transient` and `throttled` are retried. `quota` and `auth` stop the run, resumably. `request` means that the server
 * refuses this model, setting or prompt, and the message says what to change.
 */
export type ProviderFault = "transient" | "throttled" | "quota" | "auth" | "request";

/** Its message never holds a key. */
export class ProviderError extends Error {
  override name = "ProviderError";

  constructor(
    readonly fault: ProviderFault,
    message: string,
    /** How long the server asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** A fault inside a plugin, which the message names. */
export class PluginError extends Error {
  override name = "PluginError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const MOST_CHOICES_LISTED = 20;

/** The repair for a name that is not among `known`: the nearest one if it is close, and the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const choices = [...known];
  if (choices.length === 0) return "There are none to choose from.";
  const gap = (choice: string): number => distance(name.toLowerCase(), choice.toLowerCase());
  const nearest = choices.reduce((best, choice) => (gap(choice) < gap(best) ? choice : best));
  const isClose = gap(nearest) <= Math.max(2, name.length / 2);
  const listed = choices.slice(0, MOST_CHOICES_LISTED).join(", ") + (choices.length > MOST_CHOICES_LISTED ? ", …" : "");
  return `${isClose ? `Did you mean "${nearest}"? ` : ""}Choose from: ${listed}.`;
}
