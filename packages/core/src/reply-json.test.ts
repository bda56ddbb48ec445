import { expect, test } from "vitest";
import { InvalidReplyError } from "./errors.js";
import { jsonOf } from "./reply-json.js";

const answer = { explanation: 'Write ```{"a": 1}``` there.', score: 3 };
const json = JSON.stringify(answer, null, 1);

test.each([
  json,
  `\`\`\`${json}\`\`\``,
  `\`\`\`JSON\n${json}\n\`\`\`\n`,
  `Sure! Here is {my} answer: ${json}\n`,
  `My answer:\n\`\`\`json\n${json}\n\`\`\`\nI hope that helps.`,
])("%#: the one object of a reply is found", (reply) => {
  expect(jsonOf(reply)).toEqual(answer);
});

test.each([
  "I cannot.",
  'I say 4, unlike my peer with {"score": 1}',
  'My peer said {"score": 1}, but I say 4.',
  `My peer said {"score": 1}. I say: ${json}`,
  `\`\`\`json\n{"score": 1}\n\`\`\`\nOr rather:\n\`\`\`json\n${json}\n\`\`\``,
  '```json\n{"score": 1}\n```\nOr rather {"score": 2}.',
  '{"outer": {"score": 1}',
])("%#: a reply that leaves doubt is asked again", (reply) => {
  expect(() => jsonOf(reply)).toThrow(InvalidReplyError);
});
