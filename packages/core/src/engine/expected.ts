import type { Reply } from "../contracts/model.js";
import type { JsonSchema, Question } from "../contracts/task.js";
import { InvalidReplyError } from "../errors.js";

/** Below this, the model meant to write something else, and the legal values' chances say little about its answer. */
const LEAST_LEGAL_SHARE = 0.1;

/** The top-level fields of a reply that take one of a list of values, with those values. */
export function enumFields(schema: JsonSchema = {}): [field: string, values: unknown[]][] {
  const properties = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>);
  return properties.flatMap(([field, { enum: values }]) => (Array.isArray(values) ? [[field, values]] : []));
}

export interface Expectation {
  /** Absent when it cannot be read. */
  opinion?: Float64Array;
  legalShare?: number;
}

function meanOpinion(question: Question, json: object, sampled: Float64Array, reply: Reply): Expectation {
  const mean = sampled.slice();
  const averaged = new Set<number>();
  let legalShare: number | undefined;
  for (const [field, values] of enumFields(question.schema)) {
    const opinions = new Map(values.map((value) => [value, question.parse({ ...json, [field]: value }).opinion]));
    const moved = [...sampled.keys()].filter((at) => [...opinions.values()].some((one) => one[at] !== sampled[at]));
    if (moved.length === 0) continue;
    const read = reply.probabilities?.[field];
    // The mean of a dimension that two fields move would take their joint distribution.
    if (!read?.values.every(([value]) => opinions.has(value)) || moved.some((at) => averaged.has(at))) return {};
    legalShare = Math.min(legalShare ?? Number.POSITIVE_INFINITY, read.legalShare);
    for (const at of moved) {
      averaged.add(at);
      mean[at] = read.values.reduce(
        (total, [value, chance]) => total + chance * (opinions.get(value) as Float64Array)[at],
        0,
      );
    }
  }
  return { opinion: (legalShare ?? 0) >= LEAST_LEGAL_SHARE ? mean : undefined, legalShare };
}

/** The mean of a valid reply's opinion over the values that its fields might have had. The task reads each of them. */
export function expectationOf(question: Question, json: unknown, sampled: Float64Array, reply: Reply): Expectation {
  try {
    return reply.probabilities ? meanOpinion(question, Object(json), sampled, reply) : {};
  } catch (error) {
    if (error instanceof InvalidReplyError) return {};
    throw error;
  }
}
