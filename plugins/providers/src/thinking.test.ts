import { expect, test } from "vitest";
import { splitThinking } from "./thinking.js";

test.each([
  ["no tags", " plain ", " plain ", []],
  ["a block", '<think>{"a":0}</think>\n{"a":1}', '{"a":1}', ['{"a":0}']],
  ["a block that the template opened", 'draft</think>{"a":1}', '{"a":1}', ["draft"]],
  ["a block that was cut off", '<think>so {"a":0}', "", ['so {"a":0}']],
  ["several blocks, in any case", "<THINKING>a</THINKING>Yes.<think>b</think>", "Yes.", ["a", "b"]],
  ["tags inside an answer", '{"a":"</think> <think>"}', '{"a":"</think> <think>"}', []],
  ["tags inside a fenced answer", '```json\n{"a":"<think>"}\n```', '```json\n{"a":"<think>"}\n```', []],
  ["a block, then tags inside the answer", '<think>a</think>{"a":"</think>"}', '{"a":"</think>"}', ["a"]],
])("%s", (_, reply, text, thoughts) => {
  expect(splitThinking(reply)).toEqual({ text, thoughts });
});
