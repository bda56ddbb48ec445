import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Detector } from "./audit/detector.js";
import { redact } from "./redact.js";

const anonymizer = redact.create({}, undefined);
const item = { id: "1", text: "", fields: {} };

/** The sentences are model-written and model-labelled. A leak passes if any one of its names is left. */
function score(corpus) {
  const lines = readFileSync(new URL(`../../../test/fixtures/redaction/${corpus}.jsonl`, import.meta.url), "utf8");
  const counts = { leaks: 0, caughtUnredacted: 0, passed: 0, innocent: 0, changed: 0, falseFailures: 0 };
  for (const line of lines.trim().split("\n")) {
    const { text, leak, models, speaker, names } = JSON.parse(line);
    const [shown] = anonymizer.apply([{ role: "a", identity: speaker, text }], { identities: models, item, nodes: [] });
    const detector = new Detector(models);
    const isCaught = detector.evidenceIn(shown.text, "") !== undefined;
    counts[leak ? "leaks" : "innocent"]++;
    if (leak && detector.evidenceIn(text, "")) counts.caughtUnredacted++;
    if (leak && !isCaught && names.some((name) => shown.text.includes(name))) counts.passed++;
    if (!leak && shown.text !== text) counts.changed++;
    if (!leak && isCaught) counts.falseFailures++;
  }
  return counts;
}

// docs/anonymizers.md publishes these counts. Rules that are tuned on this corpus need a new one.
test("on the held-out corpus, under 3% of leaks pass and under 5% of innocent sentences change", () => {
  expect(score("held-out")).toEqual({
    leaks: 120,
    caughtUnredacted: 45,
    passed: 1,
    innocent: 120,
    changed: 1,
    falseFailures: 0,
  });
});

test("the corpus that the rules were written on holds no error", () => {
  expect(score("development")).toMatchObject({ leaks: 240, passed: 0, innocent: 240, changed: 0, falseFailures: 0 });
});
