/** A hosted model's name, split into what tells one model from another and what tells its snapshots apart. */
interface ModelName {
  /** In alphabetical order, since OpenRouter writes claude-4.5-sonnet for claude-sonnet-4.5. */
  words: string[];
  version: string;
  snapshot?: string;
}

const FAMILY = /^(gpt|o|claude|gemini)$/;
const TIER = /^(mini|nano|pro|turbo|chat|codex|sol|terra|luna|astra|haiku|sonnet|opus|fable|mythos|flash|lite)$/;
/** A route such as `models/`, or Bedrock's `us.anthropic.`. */
const PREFIX = /^(.*\/)?([a-z-]+\.)*/;
/** Bedrock's `-v1:0`, and OpenRouter's `:free`. */
const SUFFIX = /(-v\d+)?(:\w+)?$/;
/** 2025-12-11, 20251001, 09-2025, 05-20, 0613 or 001. */
const SNAPSHOT = /[-@](\d{4}-?\d\d-?\d\d|\d\d-\d{4}|\d\d-\d\d|\d{3,4})(?=$|-)/;
/** A release stage, or the tier that OpenAI's bare names stand for: gpt-5.6 is answered by gpt-5.6-sol. */
const IMPLIED = /^(preview|exp|sol)$/;

export function parseModelName(name: string): ModelName {
  const bare = name.toLowerCase().replace(PREFIX, "").replace(SUFFIX, "");
  const rest = bare.replace(SNAPSHOT, "");
  return {
    words: (rest.match(/[a-z]+/g) ?? []).filter((word) => !IMPLIED.test(word)).sort(),
    version: (rest.match(/\d+/g) ?? []).join(".").replace(/\.0$/, ""),
    snapshot: SNAPSHOT.exec(bare)?.[1].replaceAll("-", ""),
  };
}

function isVendorName({ words, version }: ModelName): boolean {
  const isKnown = (word: string): boolean => FAMILY.test(word) || TIER.test(word);
  return version !== "" && words.some((word) => FAMILY.test(word)) && words.every(isKnown);
}

/**
 * What the names on a server mean. At a `vendor` each is one of its models. A `gateway` passes vendors' names on, and may
 * add deployments of its own. On a server with `free` naming, any name may stand for any model.
 */
export type Naming = "vendor" | "gateway" | "free";

/** Whether `answered` is another model than `asked`, and not its snapshot or the target of an alias or a deployment. */
export function isOtherModel(asked: string, answered: string, naming: Naming): boolean {
  if (asked === answered || naming === "free") return false;
  const [wanted, given] = [parseModelName(asked), parseModelName(answered)];
  if (wanted.words.includes("latest") || (naming === "gateway" && !isVendorName(wanted))) return false;
  const isOtherSnapshot = wanted.snapshot !== undefined && wanted.snapshot !== given.snapshot;
  return isOtherSnapshot || wanted.version !== given.version || String(wanted.words) !== String(given.words);
}

/** An Ollama model that a paid service runs. */
export const isCloudModel = (name: string): boolean => /[:-]cloud$/.test(name);
