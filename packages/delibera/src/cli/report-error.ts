import { InputError, messageOf, PluginError, StoppedError } from "@delibera/core";
import { printNotice } from "./print-results.js";

/** Exit codes: 2 for bad input, 3 for a run that can be resumed, 1 for anything else. */
export function reportError(error: unknown): void {
  let text = (error instanceof Error && error.stack) || messageOf(error);
  process.exitCode = 1;
  if (error instanceof InputError) {
    text = error.message;
    process.exitCode = 2;
  } else if (error instanceof StoppedError) {
    text = `${error.message}\nWhat is stored is safe. Run the same command again to resume.`;
    process.exitCode = 3;
  } else if (error instanceof PluginError) {
    const frame = error.cause instanceof Error ? error.cause.stack?.match(/^\s+at .*$/m)?.[0] : undefined;
    text = [error.message, frame].filter(Boolean).join("\n");
  }
  printNotice(text);
}
