import type { JsonSchema } from "@delibera/core";

type Node = Record<string, unknown>;
type Dialect = (schema: JsonSchema) => JsonSchema;

const HOLDS_NAMED_SCHEMAS = ["properties", "$defs", "definitions"];
const HOLDS_SCHEMAS = ["items", "prefixItems", "anyOf", "oneOf", "allOf", "additionalProperties"];

function mapValues(node: Node, change: (value: unknown, key: string) => unknown): Node {
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, change(value, key)]));
}

/** Rewrites each schema in the tree. A property that happens to be named like a keyword is left alone. */
function rewrite(schema: unknown, change: (node: Node) => Node): unknown {
  if (Array.isArray(schema)) return schema.map((entry) => rewrite(entry, change));
  if (typeof schema !== "object" || schema === null) return schema;
  return change(
    mapValues(schema as Node, (value, keyword) => {
      if (HOLDS_NAMED_SCHEMAS.includes(keyword)) return mapValues(value as Node, (entry) => rewrite(entry, change));
      return HOLDS_SCHEMAS.includes(keyword) ? rewrite(value, change) : value;
    }),
  );
}

function dialect(change: (node: Node) => Node): Dialect {
  const known = new WeakMap<JsonSchema, JsonSchema>();
  return (schema) => {
    if (!known.has(schema)) known.set(schema, rewrite(schema, change) as JsonSchema);
    return known.get(schema) as JsonSchema;
  };
}

const STRUCTURE = ["type", "enum", "title", "description", "required", "$ref", ...HOLDS_NAMED_SCHEMAS];
const PORTABLE = [...STRUCTURE, "items", "anyOf", "additionalProperties"];
const BOUNDS = ["minimum", "maximum", "minItems", "maxItems"];

/** Keeps the keywords that an API accepts. The task checks every reply against the rest. */
function keeping(keywords: string[]): (node: Node) => Node {
  return ({ oneOf, const: only, ...rest }) => {
    const node: Node = { ...rest, ...(oneOf ? { anyOf: oneOf } : {}), ...(only === undefined ? {} : { enum: [only] }) };
    const kept = Object.fromEntries(Object.entries(node).filter(([keyword]) => keywords.includes(keyword)));
    if (kept.anyOf) delete kept.type;
    if (!kept.properties) return kept;
    return { ...kept, required: Object.keys(kept.properties), additionalProperties: false };
  };
}

/** No bounds at all: Anthropic answers 400 to them. */
export const portableSchema: Dialect = dialect(keeping(PORTABLE));

/** OpenAI and Gemini enforce bounds on numbers and arrays, but not on strings. */
export const boundedSchema: Dialect = dialect(keeping([...PORTABLE, ...BOUNDS]));

const LONGEST_GRAMMAR_STRING = 1999;

/** Local servers turn a schema into a grammar, so bounds make replies valid. Only what breaks the grammar goes. */
export const grammarSchema: Dialect = dialect((node) => {
  const { maxLength, pattern } = node;
  if (Number(maxLength) > LONGEST_GRAMMAR_STRING) delete node.maxLength;
  if (typeof pattern === "string" && !/^\^[^\\]*\$$/.test(pattern)) delete node.pattern;
  return node;
});
