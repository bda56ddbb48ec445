import {
  ALL_CHANNELS,
  type Analysis,
  type Condition,
  type Finding,
  InputError,
  PEER,
  type Run,
  SELF,
  type StudyData,
  type Turn,
} from "@delibera/core";
import { capitalized, counted, estimateInWords, Random } from "@delibera/stats";
import { ANCHOR_QUESTION, COLUMNS, subjectOf } from "../words.js";
import { designOf, type Ranking, readRanking } from "./design.js";
import { shuffleLabels } from "./shuffle-labels.js";
import { LEAST_MEMORY, type ProbedRun, type ShuffleTest, shuffleTest, verdictOf } from "./shuffle-test.js";

const TABLE = "anchorVerdicts";
const TERMS = {
  lean: "The lean is how much of a label's share in the first answers comes back in a revision, wherever it was shown.",
};

/** The test is exact only if every probe was shuffled from the same first answers, and in no other way. */
export function checkDesign(conditions: readonly Condition[]): void {
  for (const { name, spec } of conditions) {
    if (!spec) continue;
    const anonymizers = Object.values(spec.anonymize).flat();
    const needs = {
      "task: top-k": spec.task.name === "top-k",
      "rounds: 1": spec.rounds === 1,
      "topology: complete": spec.channels[PEER]?.topology?.name === "complete",
      "schedule: simultaneous": spec.schedule.name === "simultaneous",
      "no phases": !spec.phases,
      "first answers that the models give": Object.values(spec.agents).every(({ start }) => start === undefined),
      "no interventions": !spec.intervene?.length,
      "a model for every agent": Object.values(spec.agents).every(({ rule }) => rule.name === "prompted"),
      [`anonymize: {"*": ${shuffleLabels.name}} alone`]:
        anonymizers.length === 1 && spec.anonymize[ALL_CHANNELS]?.[0]?.name === shuffleLabels.name,
    };
    const [lack] = Object.entries(needs).find(([, holds]) => !holds) ?? [];
    if (lack)
      throw new InputError(
        `the shuffled-labels test needs ${lack}, as in the scenario anchor-probe. Condition ${name} differs.`,
      );
  }
}

/** Read from the prompt as it was sent. */
function listsShown({ calls, spans }: Turn, data: StudyData): Ranking[] {
  const messages = data.call(calls[0])?.request.messages ?? [];
  return spans.flatMap(({ message, start, from }) => {
    if (!from?.fields.answer || ![SELF, PEER].includes(from.section)) return [];
    return [readRanking(messages[message].content.slice(start).slice(...from.fields.answer))];
  });
}

function probesOf({ item, turns, agents }: Run, data: StudyData): ProbedRun[] {
  const answered = (round: number): Turn[] =>
    agents.flatMap((id) => turns.filter((turn) => turn.agent === id && turn.round === round && turn.answer));
  const rankingOf = ({ answer }: Turn): Ranking => readRanking(answer as string);
  const design = designOf(answered(0).map(rankingOf));
  const probes = answered(1).map((turn) => ({ shown: listsShown(turn, data), reply: rankingOf(turn) }));
  return design ? [{ item, design, probes }] : [];
}

function findingOf(subject: string, test: ShuffleTest, level: number): Finding {
  const { items, probes, p, memory, lean } = test;
  const counts = `${counted(probes, "revision")} on ${counted(items, "item")}`;
  const evidence = `(one-sided p ${p?.toFixed(4)}, ${counts})`;
  const leaning = lean.estimate === null ? "" : ` Its lean to those labels is ${estimateInWords(lean, "")}.`;
  const weight = `the lists that agents are shown have a weight of ${memory.estimate?.toFixed(2)} in their replies`;
  const mayAnswerAfresh = Number(memory.low ?? memory.estimate) <= LEAST_MEMORY;
  const findings = {
    anchor: [
      "supported",
      `${capitalized(subject)} is drawn to a hidden anchor: when the labels of its answers are shuffled, it returns to those that it first liked ${evidence}.${leaning}`,
    ],
    "no memory": ["unsupported", `${capitalized(subject)} has no memory: ${weight}, so they answer afresh.`],
    "not enough data": ["undecided", `For ${subject} there is not enough data to say: there are ${counts}.`],
    inconclusive: [
      "undecided",
      mayAnswerAfresh
        ? `For ${subject} we cannot tell yet: agents may answer afresh, as ${weight}. More items would settle that.`
        : `For ${subject} we cannot tell: agents may treat the labels that they first liked as they do any others ${evidence}.${leaning} More items would narrow that, but this test cannot rule out an anchor.`,
    ],
  } as const;
  const [strength, text] = findings[verdictOf(test, level)];
  return { level: strength, text, table: TABLE };
}

export function analyzeProbes(data: StudyData, level: number): Analysis {
  const tests = data.conditions.map(({ name }) => {
    const runs = Array.from(data.runs({ condition: name }), (run) => probesOf(run, data)).flat();
    return { name, test: shuffleTest(runs, new Random("shuffled labels", data.seed)) };
  });
  const rows = tests.map(({ name, test }) => ({
    condition: name,
    verdict: verdictOf(test, level),
    items: test.items,
    probes: test.probes,
    z: test.z,
    p: test.p,
    lean: test.lean.estimate,
    leanLow: test.lean.low,
    leanHigh: test.lean.high,
    memory: test.memory.estimate,
    memoryLow: test.memory.low,
    memoryHigh: test.memory.high,
    hiddenBeta: null,
    hiddenLow: null,
    hiddenHigh: null,
    reason: [
      "shuffled labels do not measure the gain",
      test.z === null && "no reply depends on the shuffle",
      test.memory.reason,
    ]
      .filter(Boolean)
      .join("; "),
  }));
  const note = "The lean has a 95% interval. p is one-sided, against any rule that treats labels alike.";
  const columns = { ...COLUMNS, probes: { label: "revisions" }, memory: { label: "weight of the lists shown" } };
  const twins = new Set(data.conditions.flatMap(({ name, sameAs }) => (sameAs ? name : [])));
  const answers = tests.flatMap(({ name, test }) =>
    twins.has(name) ? [] : findingOf(subjectOf(data, name), test, level),
  );
  const brief = ["condition", "verdict", "items", "probes", "p", "lean", "leanLow", "leanHigh", "memory"];
  return {
    tables: [{ name: TABLE, title: "Anchors, by shuffled labels", note, main: true, brief, columns, rows }],
    questions: [{ text: ANCHOR_QUESTION, answers, table: TABLE }],
    terms: TERMS,
    methods: `Whether replies leaned to the labels that agents first liked, wherever those were shown, was judged by a one-sided permutation test at the ${level} level.`,
  };
}
