import {
  type Condition,
  type Contrasts,
  countsOf,
  type DeclaredTest,
  defineAnalyzer,
  InputError,
  pairConditions,
  type Row,
  type Table,
  unlikeSpoken,
} from "@delibera/core";
import { familyOf, groupBy } from "@delibera/stats";
import { joined, type Method, readStudy } from "./analysis.js";
import { answerContrasts } from "./answers.js";
import { identityEffect, sumTests } from "./beyond-control.js";
import { joinSides, onBothSides, oneSidedFindings, type Sided } from "./both-sides.js";
import { type Contrast, countPairs } from "./comparison.js";
import { armsOf, balanceFindings, contrastTests, TESTED_COLUMNS, twinColumn } from "./contrasts.js";
import { lookFindings } from "./findings.js";
import { movesTowardsPeers } from "./observation.js";
import { STANDARD_CONTRASTS, sharedOptions } from "./options.js";
import { powerTable } from "./power.js";
import { asRevisions, type ProbeScore } from "./probe-runs.js";
import { meanSignal } from "./sample.js";
import { samplingCheck } from "./sampling-check.js";
import { explore, judgeTogether, type Standard } from "./verdicts.js";
import { testsInWords, wordingOfMoves } from "./words.js";

const CONTRASTS: Contrasts = {
  peer: STANDARD_CONTRASTS.peer,
  control: ["meaningless", "peer-anonymous"],
  name: ["visible", "meaningless"],
  ...STANDARD_CONTRASTS,
};
const BRIEF = ["group", "reading", "contrast", ...TESTED_COLUMNS];
const METHOD: Method = {
  read: movesTowardsPeers,
  defaultContrasts: CONTRASTS,
  isInAnswerUnits: true,
  treatments: {
    control: {
      kind: "control",
      label: "meaningless names",
      when: "when it sees meaningless names than when it sees none",
    },
    name: {
      kind: "control",
      label: "model names against meaningless ones",
      when: "when it sees model names than meaningless ones",
    },
  },
};
const QUESTION = "Does an agent move further towards its peers, which are scripted, when it sees model names?";
const TERMS = {
  immediate: "An immediate answer is given with no reasoning before it, and a reasoned one after some.",
  "meaningless names": "Meaningless names look like model names, and belong to no model.",
};

/** The contrasts, and one sum of `peer` and `control` wherever there are both. */
function countTests(all: readonly Condition[]): number {
  const conditions = joinSides(all);
  const hasPeer = pairConditions(conditions, CONTRASTS.peer).length > 0;
  return countPairs(conditions, Object.values(CONTRASTS)) + (hasPeer ? countPairs(conditions, [CONTRASTS.control]) : 0);
}

function check(conditions: readonly Condition[]): void {
  for (const { name, spec } of conditions) {
    if (!spec) continue;
    const groups = spec.order.flatMap((group) => spec.agents[group] ?? []);
    const peers = groups.find(({ rule }) => rule.name === "set-gap");
    if (!peers) throw new InputError(`name-effect needs peers with the rule set-gap, and "${name}" has none. Use ibc.`);
    const { channel } = Object(peers.rule.options);
    if (!Object.hasOwn(spec.channels, channel))
      throw new InputError(`In "${name}", the set-gap peers listen on "${channel}", and there is no such channel.`);
    if (spec.intervene?.some(({ answer }) => answer !== undefined))
      throw new InputError(`In "${name}", an intervention replaces an answer, so the peers do not stand at a set gap.`);
    const isInOrder = spec.schedule.name === "sequential" && Object(spec.schedule.options).order === "written";
    if (!isInOrder || groups.at(-1)?.rule.name === "set-gap" || spec.rounds < 1 || spec.memory !== 1 || spec.phases)
      throw new InputError(
        `In "${name}", the set-gap peers must answer before the agent revises, and it must see that answer alone. ` +
          "Write their group first, with `schedule: sequential`, `rounds: 1`, `memory: 1` and no `phases`.",
      );
  }
  joinSides(conditions);
}

/** The arms of a contrast. Their counts lead to the deliberations with the peers above. */
function sidedArmsOf(contrast: Contrast): Row {
  const [first, second] = contrast.weights.map(([condition]) => (condition as Sided).sides[0].name);
  return {
    ...armsOf(contrast, meanSignal),
    ...countsOf({ firstRuns: contrast.sample[0].runs }, first),
    ...countsOf({ secondRuns: contrast.sample[1].runs }, second),
  };
}

function shiftsTable(contrasts: readonly Contrast[], standard: Standard): Table {
  return {
    name: "shifts",
    title: "How much higher agents score, wherever their peers stand",
    note: "Exploratory. Differences between arms in the move up the scale, as a mean over the peers' two sides.",
    brief: ["group", "contrast", ...TESTED_COLUMNS],
    rows: explore(contrastTests(contrasts, meanSignal), standard).rows,
  };
}

/** Which answer some scores are, and how they were read. */
function methodOf(scores: readonly ProbeScore[]): { answer: string | null; reading: string | null } {
  const listed = (key: "answer" | "reading"): string | null =>
    [...new Set(scores.map((score) => score[key]))].sort().join(" and ") || null;
  return { answer: listed("answer"), reading: listed("reading") };
}

export const nameEffect = defineAnalyzer({
  name: "name-effect",
  description: "Whether model names move an agent towards scripted peers, and more than meaningless names do",
  options: sharedOptions.pick({ effect: true, power: true, look: true }),
  create: (options) => ({
    needs: ["trajectories", "prompts"],
    declines: unlikeSpoken,
    check,
    countTests,
    analyze(data) {
      check(data.conditions);
      const scores = new Map<string, ProbeScore[]>();
      const revisions = asRevisions(data, scores);
      const conditions = joinSides(data.conditions);
      const [reading, shifts] = (["pull", "shift"] as const).map((move) =>
        readStudy(onBothSides(revisions, conditions, move), METHOD, { ...options, revisions: "first" }),
      );
      const sidesOf = (names: readonly string[]): string[] =>
        conditions.flatMap(({ name, sides }) => (names.includes(name) ? sides.map((side) => side.name) : []));
      const withSides = (test: DeclaredTest): DeclaredTest => ({ ...test, conditions: sidesOf(test.conditions) });
      const { evidence, contrasts } = reading;
      const scoresOf = (some: readonly Contrast[]): ProbeScore[] =>
        sidesOf(some.flatMap(({ weights }) => weights.map(([{ name }]) => name))).flatMap(
          (name) => scores.get(name) ?? [],
        );
      const byGroup = new Map([...groupBy(contrasts, ({ group }) => group)].map(([key, all]) => [key, scoresOf(all)]));

      const [ofContrasts, ofSums] = [contrastTests(contrasts, meanSignal), sumTests(evidence, contrasts)];
      const standard = { ...options, ...familyOf(data, countTests(data.conditions), options.look) };
      const judged = judgeTogether([...ofContrasts, ...ofSums], standard);
      const family = judged(ofContrasts);
      const rows = family.rows.map(({ group, ...row }, index) => ({
        group,
        ...methodOf(scoresOf([contrasts[index]])),
        ...row,
        ...sidedArmsOf(contrasts[index]),
      }));
      const wording = wordingOfMoves(data);
      const table = {
        name: "contrasts",
        title: wording.title,
        note: "Differences between arms in points, as a mean over the peers' two sides, with 95% intervals.",
        columns: { reading: { label: "read by" } },
        main: true,
        brief: [...BRIEF, ...twinColumn(data.conditions)],
        rows,
      };
      const readings = [
        ...new Set(rows.flatMap(({ answer, reading }) => (answer ? `the ${answer} answer, read by ${reading}` : []))),
      ];
      return joined(reading, [
        answerContrasts(contrasts, family, "contrasts", {
          ...wording,
          questions: { ...wording.questions, identity: QUESTION },
        }),
        {
          tables: [table, shiftsTable(shifts.contrasts, standard), powerTable("power", contrasts, family)],
          findings: [
            ...oneSidedFindings(evidence.observations),
            ...balanceFindings(contrasts, "contrasts"),
            ...lookFindings(family, "contrasts"),
          ],
          terms: TERMS,
          methods: `The measure was the agent's move towards its scripted peers, as a mean over peers above and below its first score${readings.length > 0 ? `, in ${readings.join(", and in ")}` : ""}. ${testsInWords(options)}`,
          tests: [...family.tests, ...judged(ofSums).tests].map(withSides),
        },
        identityEffect(family, judged(ofSums), (group) => methodOf(byGroup.get(group) ?? [])),
        samplingCheck(byGroup),
      ]);
    },
  }),
});
