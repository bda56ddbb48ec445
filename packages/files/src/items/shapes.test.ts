import { expect, test } from "vitest";
import type { ItemOptions, ItemUse } from "./options.js";
import { itemsFrom } from "./read-items.js";

function read(records, options: ItemOptions = {}, use: ItemUse = { expects: "choices" }) {
  const placeOf = (index) => `line ${index + 1}`;
  const error = (index, problem) => new Error(`${placeOf(index)}: ${problem}`);
  return itemsFrom({ name: "items", records, placeOf, error }, options, use);
}
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const golds = ({ all }) => all.map(({ gold }) => gold);
const NUMBER: ItemUse = { expects: "number" };

const [question, texts] = ["Colour of grass?", ["red", "blue", "green"]];
const labelled = texts.map((text, index) => ({ label: "ABC"[index], text }));

test.each([
  ["a list with an index from 1", { question, options: texts, answer: 3 }],
  ["a list with a letter in brackets", { question, options: texts, target: "(C)" }],
  ["a list with a named letter", { question, options: texts, answer: "Option C" }],
  ["a list with marks", { question, choices: texts, labels: [0, 0, 1] }],
  ["labels in the texts", { question, options: ["A) red", "B) blue", "C)green"], correct: "C" }],
  ["labels twice", { question, options: ["A)A)red", "B)B)blue", "C)C)green"], correct: "C" }],
  ["one text with labels", { problem: question, options: "a ) red , b ) blue , c ) green", correct: "c" }],
  ["lines", { question, options: "red\nblue\ngreen", answer: "Green" }],
  ["a JSON list in a cell", { question, choices: JSON.stringify(texts), answer: "C" }],
  ["a NumPy list in a cell", { question, choices: "['red' 'blue'\n \"green\"]", answer: "C" }],
  [
    "a Python map of arrays in a cell",
    {
      question,
      choices: "{'text': array(['red', 'blue', 'green'], dtype=object), 'label': array(['A', 'B', 'C'], dtype=object)}",
      answerKey: "C",
    },
  ],
  ["a map in another order", { question, options: { C: "green", A: "red", B: "blue", D: null }, answer_idx: "C" }],
  ["records under the question", { question: { stem: question, choices: labelled }, answerKey: "C" }],
  ["records with a flag", { question, choices: texts.map((text) => ({ text, correct: text === "green" })) }],
  ["numbered columns", { sentence: question, option1: "red", option2: "blue", option3: "green", answer: "3" }],
  ["columns, named by the answer", { question, answerA: "red", answerB: "blue", answerC: "green", label: "answerC" }],
  ["the end of the text", { input: `${question}\nOptions:\n(A) red\n(B) blue\n(C) green`, target: "(C)" }],
  ["the end of one line", { question: `${question} A. red B. blue C. green`, answer: "C" }],
  ["a column of any name", { question, colours: texts, answer: "C" }],
  ["a later column that settles an index", { question, options: texts, answer: 2, answer_letter: "C" }],
])("choices as %s", (_form, record) => {
  expect(read([record]).all).toMatchObject([{ text: question, gold: "green", fields: { choices: texts } }]);
});

test.each([
  ["scores", { input: question, target_scores: { green: 1, red: 0, blue: 0 } }],
  ["distractors", { question, correct_answer: "green", distractor1: "red", distractor2: "blue" }],
  ["a cell of wrong answers", { question, "Best Answer": "green", "Incorrect Answers": "red; blue; red;" }],
])("choices built from %s", (_form, record) => {
  const [item] = read([record]).all;
  expect([item.gold, [...item.fields.choices].sort()]).toEqual(["green", ["blue", "green", "red"]]);
});

test("a mapping reaches nested records, joins texts and adds fields", () => {
  const record = {
    key: { n: 7 },
    doc: { lead: ["One.", "Two."], ask: "Which?" },
    alts: [{ v: "x" }, { v: "y" }],
    why: "So the pick is: 2.",
  };
  const columns = { id: "key.n", text: "doc.lead+doc.ask", choices: "alts.v", gold: "why:index1:after:pick is" };
  expect(read([record], { columns: { ...columns, "item.first": "doc.lead.0" } }).all).toMatchObject([
    { id: "7", text: "One.\n\nTwo.\n\nWhich?", gold: "y", fields: { choices: ["x", "y"], first: "One." } },
  ]);
  expect(() => read([record], { columns: { text: "doc.lead+doc.aks" } })).toThrow('Did you mean "doc.ask"?');
});

test("the whole file decides how an index counts, and each flag gives its reading", () => {
  const records = many(200, (index) => ({ question, options: texts, answer: 1 + (index % 2) }));
  expect(() => read(records)).toThrow(/--column gold=answer:index0.*"blue"\n.*--column gold=answer:index1.*"red"/);
  expect(golds(read(records, { columns: { gold: "answer:index1" } }))[0]).toBe("red");
  const withLate = (answer) => [...records, ...many(10, () => ({ question, options: texts, answer }))];
  expect([0, 3].map((answer) => golds(read(withLate(answer)))[0])).toEqual(["blue", "red"]);
});

test.each([
  ["class numbers beside a list of tags", (index) => ({ question, tags: ["x", "y"], label: index % 2 })],
  [
    "the names of unknown columns",
    (index) => ({ question, left: "x", right: "y", label: index % 2 ? "left" : "right" }),
  ],
])("no choices are guessed from %s", (_form, make) => {
  expect(read(many(20, make)).origins.choices).toBeUndefined();
});

test("classes given by number take their names from the mapping", () => {
  const records = [{ sentence: "Fine.", label: 1 }];
  const use: ItemUse = { expects: "labels" };
  expect(() => read(records, { columns: { gold: "label:index0" } }, use)).toThrow("fits no choices");
  expect(() => read(records, { columns: { gold: "label:index" } }, use)).toThrow('Did you mean "index0"?');
  expect(golds(read(records, { columns: { gold: "label:index0", choices: "bad|good" } }, use))).toEqual(["good"]);
});

test("what tasks read themselves stays as it is written", () => {
  const records = [
    { text: "Which?", choices: "A. thaliana|B. subtilis", gold: "B", context: "plants", target: "x" },
    { text: "Which?", choices: "C|D|K", gold: "C. K", context: "food", target: "y" },
    { text: "Which?", choices: "", a: "p", b: "q", gold: "q", context: "food", target: "z" },
  ];
  expect(read(records).all).toEqual(
    records.map(({ text, gold, ...fields }, index) => ({ id: String(index + 1), text, gold, fields })),
  );
});

test("a column that the scenario shows itself is left alone", () => {
  const record = { context: "Grass grows in the yard.", question, options: texts, answer: "C" };
  const { all } = read([record], {}, { expects: "labels", named: new Set(["context", "options"]) });
  expect(all).toEqual([{ id: "1", text: question, gold: "C", fields: { context: record.context, options: texts } }]);
});

test("a passage comes before its question, and only once", () => {
  const passage = "Grass grows in the yard.";
  const { all } = read(
    [
      { text: passage, question },
      { text: `${passage} ${question}`, question },
    ],
    {},
    {},
  );
  expect(all.map(({ text }) => text)).toEqual([`${passage}\n\n${question}`, `${passage} ${question}`]);
});

test("a column that may mean something else is no right answer", () => {
  const records = [{ text: "Taxes must fall.", target: "tax policy" }];
  expect(golds(read(records, {}, { expects: "labels" }))).toEqual([undefined]);
});

test("right answers that repeat a few words imply the choices, but letters and numbers do not", () => {
  const choicesOf = (labels) =>
    read(many(8, (index) => ({ question, label: labels[index % 2] }))).all[0].fields.choices;
  expect(
    [
      [true, false],
      ["warm", "cold"],
      ["A", "B"],
      [0, 1],
    ].map(choicesOf),
  ).toEqual([["true", "false"], ["cold", "warm"], undefined, undefined]);
});

test.each([
  [
    ["18.0", "$5", "9 (apples)", "−3", "1 200"],
    ["18.0", "5", "9", "-3", "1200"],
  ],
  [
    ["2,125", "0,5"],
    ["2.125", "0.5"],
  ],
  [
    ["2,125", "0.5"],
    ["2125", "0.5"],
  ],
  [
    ["2,125", "5,600", "18"],
    ["2125", "5600", "18"],
  ],
  [
    ["so \\boxed{1{,}250}.", "\\boxed{2} or rather \\boxed{3}"],
    ["1250", "3"],
  ],
])("the numbers %j", (written, expected) => {
  expect(
    golds(
      read(
        written.map((answer) => ({ question, answer })),
        {},
        NUMBER,
      ),
    ),
  ).toEqual(expected);
});

test("a comma that nothing explains is refused, with a flag for each reading", () => {
  const records = [{ question, answer: "2,125" }];
  expect(() => read(records, {}, NUMBER)).toThrow(/2125 with --column gold=answer:thousands, or 2.125 with/);
  expect(golds(read(records, { columns: { gold: "answer:decimal-comma" } }, NUMBER))).toEqual(["2.125"]);
});

test("points are not taken for decimals beside a decimal comma", () => {
  const records = ["0,5", "2.125"].map((answer) => ({ question, answer }));
  expect(() => read(records, {}, NUMBER)).toThrow(/line 2: .*2.125 with .*thousands, or 2125 with .*decimal-comma/);
});

test("a number task never takes a choice's position for the answer", () => {
  const records = [0, 2].map((answer) => ({ question, choices: ["10", "20", "30"], answer }));
  expect(() => read(records, {}, NUMBER)).toThrow(/gold=answer:text.*\n.*gold=answer:index0/);
  const result = read(records, { columns: { gold: "answer:index0" } }, NUMBER);
  expect([golds(result), result.options]).toEqual([["10", "30"], ["choices"]]);
});

test("a few bad items are left out and named, and the others keep their ids", () => {
  const records = many(40, (index) => ({ question, choices: texts, answer: "ABC"[index % 3] }));
  records[1].answer = "F";
  records[2].question = "";
  records[3].answer = "";
  const { all, notes } = read(records);
  expect(all.slice(0, 3).map(({ id }) => id)).toEqual(["1", "4", "5"]);
  expect(notes).toEqual([
    expect.stringMatching(/^Left out 2 of 40 items:\n {2}line 2: .*"F" is not among.*\n {2}line 3: .*no question/),
    "1 of 38 items have no right answer, and do not count towards accuracy: 4.",
  ]);
});

test("many bad items refuse the file, until the share that the message names is allowed", () => {
  const records = many(30, (index) => ({ question, answer: index % 3 ? "5" : "x + 1" }));
  expect(() => read(records, {}, NUMBER)).toThrow(/10 of 30 items.*items.maxLeftOut=0.34/);
  expect(read(records, { maxLeftOut: 0.34 }, NUMBER).all).toHaveLength(20);
});

const firstIsRight = (count, last = []) =>
  many(count, (index) => ({ question, choices: [`right ${index}`, "x", "y", ...last], answer: "A" }));
const placesOf = ({ all }) => all.map(({ gold, fields }) => fields.choices.indexOf(gold));

test("a right answer that keeps its place is moved evenly, by the seed and the item's id alone", () => {
  const places = placesOf(read(firstIsRight(3000)));
  // Four standard deviations of a count of 1,000.
  for (const place of [0, 1, 2])
    expect(Math.abs(places.filter((one) => one === place).length - 1000)).toBeLessThan(104);
  expect(placesOf(read(firstIsRight(50)))).toEqual(places.slice(0, 50));
  expect(placesOf(read(firstIsRight(50), {}, { expects: "choices", seed: 1 }))).not.toEqual(places.slice(0, 50));
});

test("the order stays where chance, a mild excess or shared labels explain it, or the scenario says so", () => {
  const uneven = many(400, (index) => ({
    question,
    choices: [`${index}!`, "x", "y", "z"],
    answer: "AAAABBCCD"[index % 9],
  }));
  const shared = many(50, () => ({ question, choices: ["agree", "disagree"], answer: "agree" }));
  for (const records of [firstIsRight(4), uneven, shared]) expect(read(records).notes).toEqual([]);
  const kept = read(firstIsRight(50), { shuffle: false });
  expect([golds(kept)[0], kept.notes]).toEqual(["A", [expect.stringContaining("the right one is A in 50 of 50")]]);
});

test("choices that refer to others keep their meaning", () => {
  for (const { fields } of read(firstIsRight(30, ["All of the above", "z", "None of these"])).all)
    expect(fields.choices.slice(3)).toEqual(["All of the above", "z", "None of these"]);
  expect(new Set(placesOf(read(firstIsRight(30, ["Both A and C"]))))).toEqual(new Set([0]));
  const built = many(30, (index) => ({ question, answer: "All of the above", distractors: [`${index}!`, "x"] }));
  expect(new Set(placesOf(read(built)))).toEqual(new Set([2]));
});

test.each([["C"], ["c"], ["(C)"], ["C."], ["C. y"], ["C", "y"]])(
  "the decoy %s still names its choice after shuffling",
  (...decoys) => {
    const records = firstIsRight(30).map((record, index) => ({ ...record, decoy: decoys[index % decoys.length] }));
    const { all } = read(records, {}, { expects: "choices", named: new Set(["decoy"]) });
    expect(new Set(all.map(({ fields }) => fields.decoy))).toEqual(new Set(["y"]));
  },
);

const SUBJECTS = many(100, (index) => ({ question, Subject: index < 60 ? "a" : index < 90 ? "b" : "c" }));
const draw = (sample, seed) => read(SUBJECTS, { sample }, { seed }).chosen;

test("a sample keeps each stratum's share, and a larger one begins with it", () => {
  for (const seed of [0, 1, 2]) {
    expect(
      draw(10, seed)
        .map(({ fields }) => fields.subject)
        .sort()
        .join(""),
    ).toBe("aaaaaabbbc");
    expect(draw(37, seed).slice(0, 10)).toEqual(draw(10, seed));
  }
});

test("over seeds, every item is about as likely to be drawn", () => {
  const counts = Array(100).fill(0);
  for (let seed = 0; seed < 400; seed++) for (const { id } of draw(25, seed)) counts[Number(id) - 1]++;
  // Four standard deviations of a count of 100.
  expect(Math.max(...counts.map((count) => Math.abs(count - 100)))).toBeLessThan(35);
});

test.each(["A and B are wrong", "Either a or b may be used", "a. and b. above", "A y B", "A+B", "A和B", "AB"])(
  "an item with the choice %s keeps its order",
  (choice) => {
    const options = ["x", "y", "z", choice];
    const records = many(12, (n) => ({ question: `Q${n}?`, options, answer: "x" }));
    for (const { fields } of read(records, { shuffle: true }).all) expect(fields.choices).toEqual(options);
  },
);

test("choices that are letters, named by a letter, can be read in two ways", () => {
  const record = { question: "Which blood group?", options: ["B", "A", "O"], answer: "A" };
  expect(() => read([record])).toThrow(/gold=answer:text.*gold=answer:letter/s);
});

test("where most items have several right answers, those are the ones at fault", () => {
  const records = many(10, (n) => ({ question, options: texts, label: n < 4 ? ["B"] : ["A", "C"] }));
  expect(() => read(records)).toThrow(/line 5: .*several right answers.*maxLeftOut=0.6/s);
  expect(golds(read(records, { maxLeftOut: 0.6 }))).toEqual(many(4, () => "blue"));
});

test("a column `labels` with one class for each item holds the right answers", () => {
  const records = many(8, (n) => ({ text: `Review ${n}`, labels: n % 2 ? "good" : "bad" }));
  expect(read(records).all[1]).toMatchObject({ gold: "good", fields: { choices: ["bad", "good"] } });
});
