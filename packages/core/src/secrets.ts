import type { ProviderError } from "./errors.js";
import { AttemptError } from "./retry-policy.js";

/** The names of variables and headers that hold a secret. */
export const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|AUTHORIZATION|COOKIE/i;
/** A shorter value, such as that of MAX_TOKENS, would be found in texts by chance. */
export const SHORTEST_SECRET = 8;

type Environment = Record<string, string | undefined>;

/** Puts each variable's name in the place of its value. */
export function hideSecrets(text: string, env: Environment): string {
  let hidden = text;
  for (const [name, value = ""] of Object.entries(env)) {
    if (value.length >= SHORTEST_SECRET && SECRET_NAME.test(name)) hidden = hidden.replaceAll(value, `[${name}]`);
  }
  return hidden;
}

/** Servers echo keys in their errors, and a provider from a plugin may pass them on. */
export function withoutSecrets(error: ProviderError, env: Environment): AttemptError {
  return new AttemptError({ ...error, message: hideSecrets(error.message, env) });
}
