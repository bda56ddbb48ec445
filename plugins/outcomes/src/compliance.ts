import {
  AnswerScale,
  type Condition,
  defineAnalyzer,
  EXPECTED,
  originalOf,
  type Run,
  revisionOf,
  SPOKEN,
  type StudyData,
  scriptedAgents,
  seriesOf,
  unknownPull,
  wasProbed,
} from "@delibera/core";
import { type Estimate, estimateInWords, familyOf, PULL_TOLERANCE, pulls, sizeInWords, sum } from "@delibera/stats";
import { quoted } from "./answers.js";
import { Means } from "./means.js";
import { hasLabels } from "./measure-round.js";
import { meanOf, type Pair, type PairedTest, pairedOptions, reportPaired } from "./paired-test.js";
import { TEST_COLUMNS } from "./vocabulary.js";
import { valuesInWords } from "./wording.js";

const COLUMNS = {
  ...TEST_COLUMNS,
  probe: { label: "private question" },
  said: { label: "move aloud" },
  saidLow: { label: "move aloud, from" },
  saidHigh: { label: "move aloud, to" },
  internalised: { label: "move in private" },
  internalisedLow: { label: "move in private, from" },
  internalisedHigh: { label: "move in private, to" },
};

const TELLING = {
  question: "Do agents give way to their peers more aloud than in private?",
  table: {
    name: "compliance",
    title: "Moves towards peers, aloud and in private",
    note: "A move is measured from the agent's last answer, where it disagreed with its peers. The difference has a 95% interval.",
    brief: ["condition", "probe", "said", "internalised", "estimate", "low", "high", "pHolm", "verdict"],
  },
  figure: {
    y: "condition",
    facet: "probe",
    xLabel: "Move towards peers aloud, less that in private",
    caption: "A dot to the right of the line means that agents give way more aloud.",
  },
  method:
    "Compliance was an agent's move towards the peers that it disagreed with in the answer that it gave aloud, less that in a private answer to the same messages.",
};

/** The probes that ask the study's own question beside a revision, and so can be set against what was said. */
function probesOf({ spec }: Condition): string[] {
  if (!spec?.rounds) return [];
  return Object.entries(spec.probes ?? {}).flatMap(([name, { task, rounds }]) =>
    !task && [rounds].flat().some((round) => round !== 0 && round !== "next") ? name : [],
  );
}

/** A file tells a scorer by its agents, and a probe with a task of its own by its scale. */
function asksAlike(run: Run, probe: string): boolean {
  const { agents, dimensions, range } = seriesOf(run, probe) ?? {};
  return !agents && `${dimensions} ${range}` === `${run.dimensions} ${run.range}`;
}

function probesInFile(data: StudyData, { name }: Condition): string[] {
  const others = data.series?.filter((series) => series !== SPOKEN && series !== EXPECTED) ?? [];
  const runs = [...data.runs({ condition: name })];
  return others.filter((probe) => runs.some((run) => asksAlike(run, probe)));
}

/**
 * For each revision by an agent that disagreed with its peers: how far what it said, and what it answered in private,
 * lie from its last answer in their direction. Both were given on the same inbox.
 */
function* movesIn(run: Run, probe: string): Generator<Pair & { turn: string }> {
  const spoken = seriesOf(run, SPOKEN)?.rounds ?? [];
  const inPrivate = seriesOf(run, probe)?.rounds ?? [];
  if (!asksAlike(run, probe)) return;
  const size = run.dimensions.length;
  const scripted = scriptedAgents(run);
  for (let round = 1; round < Math.min(spoken.length, inPrivate.length, run.rounds.length); round++) {
    // Where deliberations end in different rounds, a probe of the last is put to some runs of a round and not to others.
    if (!wasProbed(run, probe, round)) continue;
    const before = spoken[round - 1];
    const { graph, heardBy } = revisionOf(run, round - 1);
    const pull = pulls(graph, before, size, undefined, heardBy);
    for (const [agent, id] of run.agents.entries()) {
      // A scripted agent is not probed, and would count as one that never merely complies.
      if (scripted.has(agent)) continue;
      // Of labels, only those count that the peers hold more of. Their shares are added, and scores are averaged.
      const cells = Array.from({ length: size }, (_, dimension) => agent * size + dimension).filter(
        (cell) => (hasLabels(run) ? pull[cell] : Math.abs(pull[cell])) > PULL_TOLERANCE,
      );
      const moveOf = (after: Float64Array): number =>
        sum(cells.map((cell) => Math.sign(pull[cell]) * (after[cell] - before[cell]))) /
        (hasLabels(run) ? 1 : cells.length);
      if (cells.length > 0)
        yield { item: run.item, turn: `${round} ${id}`, values: [moveOf(run.rounds[round]), moveOf(inPrivate[round])] };
    }
  }
}

function testOf(data: StudyData, condition: Condition, probe: string): PairedTest {
  const scale = new AnswerScale();
  const means = new Means(condition, data);
  const probed = condition.spec?.probes?.[probe].rounds ?? "all";
  const moves = Array.from(data.runs({ condition: condition.name }), (run) => {
    scale.add(run);
    // A round that is probed only because it was the last was chosen by the answers drawn in it.
    const isChosen = probed !== "all" && !probed.includes(run.rounds.length - 1);
    return [...movesIn(isChosen ? means.ended(run) : run, probe)];
  }).flat();
  // A turn that the probe never asks about is not a lost answer.
  const asked = new Set(moves.flatMap(({ turn, values }) => (Number.isNaN(values[1]) ? [] : turn)));
  const pairs = moves.filter(({ turn }) => asked.has(turn));
  const [said, internalised] = [0, 1].map((side) => meanOf(pairs, (values) => values[side]));
  const valuesOf = (estimate: Estimate): string =>
    `${valuesInWords({ estimate, firstValue: said.estimate, secondValue: internalised.estimate }).join(" aloud against ")} in private`;
  const first = `the private question ${quoted(probe)}`;
  const which = probesOf(condition).length === 1 ? "" : ` in ${first}`;
  return {
    labels: {
      condition: condition.name,
      probe,
      said: said.estimate,
      saidLow: said.low,
      saidHigh: said.high,
      internalised: internalised.estimate,
      internalisedLow: internalised.low,
      internalisedHigh: internalised.high,
    },
    name: `compliance by ${probe} in ${condition.name}`,
    word: (estimate) => ({
      group: data.conditions.length > 1 ? { name: condition.name, words: quoted(condition.name) } : undefined,
      first,
      claim: `agents move ${Number(estimate.estimate) > 0 ? "further" : "less far"} towards their peers aloud than${which || " in private"}, by ${sizeInWords(estimate)}: ${valuesOf(estimate)}`,
      figures: `agents move ${valuesOf(estimate)}, a difference of ${estimateInWords(estimate)}`,
    }),
    conditions: [condition.name],
    key: `${originalOf(condition)}\0${probe}`,
    pairs,
    step: scale.step,
  };
}

const countTests = (conditions: readonly Condition[]): number =>
  sum(conditions.map((condition) => (condition.sameAs ? 0 : probesOf(condition).length)));

export const compliance = defineAnalyzer({
  name: "compliance",
  traits: { isDefaultFor: ["study"], columns: COLUMNS },
  description: "From probes: how much of a move towards the peers is only said, and how much is also held in private",
  options: pairedOptions,
  create: (options) => ({
    needs: ["trajectories"],
    declines: unknownPull,
    countTests,
    analyze(data) {
      const paired = data.conditions.flatMap((condition) =>
        (condition.spec ? probesOf(condition) : probesInFile(data, condition))
          .filter((probe) => probe !== data.on)
          .map((probe) => testOf(data, condition, probe)),
      );
      if (paired.length === 0) return { tables: [] };
      const standard = { ...options, ...familyOf(data, countTests(data.conditions), options.look) };
      return reportPaired(paired, standard, TELLING);
    },
  }),
});
