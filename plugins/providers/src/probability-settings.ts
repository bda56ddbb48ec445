import { enumFields, type ModelRequest } from "@delibera/core";
import { refuse } from "./settings.js";

/**
 * Sampling from the whole distribution, under the names that the servers use. Log-probabilities are reported before
 * these settings act, and servers apply them in different orders, so they are switched off and not imitated.
 */
export const PLAIN_SAMPLING = {
  top_k: 0,
  top_p: 1,
  min_p: 0,
  repeat_penalty: 1,
  presence_penalty: 0,
  frequency_penalty: 0,
};

/** The most alternatives for each token that Ollama, and vLLM by default, will list. */
export const MOST_ALTERNATIVES = 20;

/** Names an option that would make the reported probabilities differ from those that are sampled. */
export function samplingConflict(options: object, plain: object = PLAIN_SAMPLING): string | undefined {
  const given = new Map(Object.entries(options));
  const conflict = Object.entries(plain).find(([name, value]) => (given.get(name) ?? value) !== value);
  return conflict && `the option \`${conflict[0]}\` changes them after they are reported`;
}

/** Whether to ask for log-probabilities. With an `obstacle`, `probabilities: true` is refused. */
export function asksProbabilities({ model, settings, schema }: ModelRequest, obstacle?: string | false): boolean {
  if (obstacle && settings.probabilities === true) {
    refuse(
      `${model} gives no token probabilities: ${obstacle}. To sample instead, set \`probabilities: if-available\`.`,
    );
  }
  return Boolean(settings.probabilities) && !obstacle && enumFields(schema).length > 0;
}
