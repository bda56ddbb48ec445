import { expect, test } from "vitest";
import { boundedSchema, grammarSchema, portableSchema } from "./schema-dialects.js";

const schema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: {
    minimum: { type: "integer", minimum: 1, multipleOf: 2 },
    pattern: { type: "string", oneOf: [{ const: "a" }, { type: "string", maxLength: 5000, pattern: "^\\d+$" }] },
    code: { type: "string", maxLength: 1999, pattern: "^[a-z]+$" },
  },
};

test("the portable form has no bounds, requires everything, and keeps properties named like keywords", () => {
  expect(portableSchema(schema)).toEqual({
    type: "object",
    properties: {
      minimum: { type: "integer" },
      pattern: { anyOf: [{ enum: ["a"] }, { type: "string" }] },
      code: { type: "string" },
    },
    required: ["minimum", "pattern", "code"],
    additionalProperties: false,
  });
});

test("the bounded form keeps the bounds of numbers, and the order of properties", () => {
  const { properties } = boundedSchema(schema);
  expect(properties.minimum).toEqual({ type: "integer", minimum: 1 });
  expect(Object.keys(properties)).toEqual(["minimum", "pattern", "code"]);
});

test("the grammar form drops only what crashes a local server, and leaves the task's schema as it was", () => {
  const before = structuredClone(schema);
  const expected = structuredClone(schema);
  expected.properties.pattern.oneOf[1] = { type: "string" };
  expect(grammarSchema(schema)).toEqual(expected);
  expect(schema).toEqual(before);
});
