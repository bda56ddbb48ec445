import { InvalidReplyError, type JsonSchema } from "@delibera/core";
import { z } from "zod";

/** Ollama's grammar holds a string to at most this length; a larger bound crashes it. */
export const textLength = z.int().min(0).max(1999);

export const explanationOption = textLength.describe(
  "The longest explanation to ask for in JSON, in characters. 0 asks for none",
);

/** The portable form: an object root, every property required, and nothing else allowed. */
export function objectSchema(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** Asks for well under the bound, so that an obedient model is never cut off by it. */
export function wordsFor(characters: number): number {
  return Math.max(1, Math.floor(characters / 10));
}

/** The explanation comes first in a reply, so that the answer can follow from it. */
export function explanationField(length: number): { properties: Record<string, JsonSchema>; instructions: string[] } {
  if (length === 0) return { properties: {}, instructions: [] };
  return {
    properties: { explanation: { type: "string", maxLength: length } },
    instructions: [`"explanation": a brief explanation, in at most ${wordsFor(length)} words.`],
  };
}

export function describeFields(fields: string[]): string {
  return ["Reply with one JSON object that has these fields:", ...fields].join("\n");
}

export const explanation = z.string().default("");

/** A number, or the digits of one in quotes. */
export const numeric = z.union(
  [
    z.number(),
    z
      .string()
      .regex(/^\s*[-+]?\d+(\.\d+)?\s*$/)
      .transform(Number),
  ],
  { error: "expected a number" },
);

/** A number that may end in a % sign. */
export const percent = z.preprocess(
  (value) => (typeof value === "string" ? value.replace(/%\s*$/, "") : value),
  numeric,
);

/** An object in a reply. A field that is absent is taken from the one key that differs from it in letter case alone. */
export function fieldsOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = Object.keys(shape);
  return z.preprocess((value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const renamed = names.flatMap((name) => {
      if (Object.hasOwn(value, name)) return [];
      const alike = Object.entries(value).filter(
        ([key]) => key.toLowerCase() === name.toLowerCase() && !names.includes(key),
      );
      return alike.length === 1 ? [[name, alike[0][1]]] : [];
    });
    return renamed.length > 0 ? { ...value, ...Object.fromEntries(renamed) } : value;
  }, z.object(shape));
}

export function readReply<Schema extends z.ZodType>(schema: Schema, reply: unknown): z.output<Schema> {
  const result = schema.safeParse(reply);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  throw new InvalidReplyError(path.length > 0 ? `"${path.join(".")}": ${message}` : message);
}

/** Opinions of rule-driven agents have long decimals, which would only cost tokens. */
export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

const PERCENT = "expected a whole number from 0 to 100";
const confidenceReply = fieldsOf({ confidence: percent.pipe(z.int(PERCENT).min(0, PERCENT).max(100, PERCENT)) });

/** Whole percents, so that 0.9 is asked again instead of being read as under 1%. */
export function confidenceField(isAsked: boolean): ReturnType<typeof explanationField> & {
  read(reply: unknown): number | undefined;
} {
  if (!isAsked) return { properties: {}, instructions: [], read: () => undefined };
  return {
    properties: { confidence: { type: "integer", minimum: 0, maximum: 100 } },
    instructions: ['"confidence": the chance that your answer is right, as a whole number from 0 to 100.'],
    read: (reply) => readReply(confidenceReply, reply).confidence / 100,
  };
}

const explainedReply = fieldsOf({ explanation });

export const explanationIn = (json: unknown): string => readReply(explainedReply, json).explanation.trim();

export const textReply = fieldsOf({ explanation, answer: z.union([z.string(), z.number().transform(String)]) });
