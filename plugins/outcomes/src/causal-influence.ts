import {
  AnswerScale,
  type Condition,
  type ConditionSpec,
  defineAnalyzer,
  type Finding,
  fingerprintOf,
  holdsChances,
  originalOf,
  type Run,
  SPOKEN,
  type StudyData,
  SUPERVISOR,
  scriptedAgents,
  seriesOf,
  unlikeSpoken,
} from "@delibera/core";
import { estimateInWords, familyOf, mean, sizeInWords, sum } from "@delibera/stats";
import { quoted } from "./answers.js";
import type { Centrality } from "./centrality.js";
import { asSpoken, holdsMeans, Means } from "./means.js";
import { hasLabels } from "./measure-round.js";
import { type Pair, type PairedTest, pairedOptions, reportPaired } from "./paired-test.js";
import { Speakers } from "./speakers.js";
import { TEST_COLUMNS } from "./vocabulary.js";

const COLUMNS = {
  ...TEST_COLUMNS,
  estimate: { label: "pull" },
  verdict: { label: "result", values: { ...TEST_COLUMNS.verdict.values, supported: "has an effect" } },
  condition: { label: "message changed in" },
  factual: { label: "message as said in" },
  degree: { label: "share who hear it" },
  pageRank: { label: "PageRank" },
};

const PULL =
  "how much nearer the outcome lies to the agent's own answer when its message is heard as it was said, than when it is dropped or replaced";
const TERMS = {
  pull: `An agent's pull is ${PULL}.`,
  PageRank: "PageRank is high for an agent that is heard by agents who are themselves much heard.",
};
const TELLING = {
  question: "Which agents pull the outcome towards their own answer?",
  table: {
    name: "causalInfluence",
    title: "Each agent's pull on the outcome, and its place in the network",
    note: "Paired by item, with a 95% interval.",
    brief: ["condition", "agent", "degree", "pageRank", "estimate", "low", "high", "pHolm", "verdict"],
  },
  figure: {
    y: "speaker",
    facet: "factual",
    xLabel: "Pull on the outcome",
    caption: "A dot to the right of the line means that the agent brings the outcome nearer to its own answer.",
  },
  method: `An agent's influence was measured, paired by item, as ${PULL}.`,
};

interface Arm {
  changed: Condition;
  /** The same condition without the interventions. */
  factual: Condition;
  sender: string;
}

/** An agent that only writes in phases with another task has no answer for the outcome to come near. */
function answersIn({ phases = [], agents }: ConditionSpec, sender: string): boolean {
  const group = Object.keys(agents).find((name) => sender in agents[name].voices);
  return !group || phases.some(({ task, who }) => !task && (!who || who.includes(sender) || who.includes(group)));
}

/** The conditions that intervene on one sender, and have a factual counterpart. */
function armsOf(conditions: readonly Condition[]): Arm[] {
  return conditions.flatMap((changed) => {
    const { spec } = changed;
    const senders = [...new Set(spec?.intervene?.map(({ from }) => from))];
    if (!spec || senders.length !== 1 || senders[0] === SUPERVISOR || Object.hasOwn(spec.before, senders[0])) return [];
    if (spec.phases && !answersIn(spec, senders[0])) return [];
    const without = fingerprintOf({ ...spec, intervene: undefined });
    const factual = conditions.find((other) => other.spec && fingerprintOf(other.spec) === without);
    return factual ? [{ changed, factual, sender: senders[0] }] : [];
  });
}

const keyOf = ({ changed }: Arm): string => originalOf(changed);
const opinionIn = (opinions: Float64Array | undefined, agent: number, size: number): number[] =>
  Array.from({ length: size }, (_, dimension) => opinions?.[agent * size + dimension] ?? Number.NaN);

function verdictOf({ decisions, dimensions }: Run): number[] | undefined {
  const { label, opinion, score } = decisions.at(-1)?.verdict ?? {};
  if (label !== undefined && dimensions.includes(label)) return dimensions.map((name) => Number(name === label));
  return opinion ?? (score !== undefined && dimensions.length === 1 ? [score] : undefined);
}

function meanOfOthers(run: Run, sender: number): number[] {
  const { agents, rounds, dimensions } = run;
  const scripted = scriptedAgents(run);
  const others = agents.flatMap((_, agent) =>
    agent === sender || scripted.has(agent) ? [] : [opinionIn(rounds.at(-1), agent, dimensions.length)],
  );
  return dimensions.map((_, at) => mean(others.map((opinion) => opinion[at]).filter(Number.isFinite)) ?? Number.NaN);
}

/**
 * How far a run's outcome lies from what the sender said in `round`. An outcome that merely differs between the arms
 * would count sampling noise as influence, and a distance does not.
 */
function distanceOf(run: Run, sender: number, round: number, hasVerdicts: boolean): number {
  const said = opinionIn(seriesOf(run, SPOKEN)?.rounds[round], sender, run.dimensions.length);
  const outcome = hasVerdicts ? verdictOf(run) : meanOfOthers(run, sender);
  if (run.status === "failed" || said.some(Number.isNaN)) return Number.NaN;
  // A panel that could not agree has not adopted the sender's label.
  if (!outcome) return hasLabels(run) && run.decisions.at(-1)?.agreed === false ? 1 : Number.NaN;
  return sum(said.map((value, at) => Math.abs(value - outcome[at]))) / (hasLabels(run) ? 2 : said.length);
}

function testOf(data: StudyData, arm: Arm, arms: readonly Arm[], centrality: Centrality): PairedTest {
  const { changed, factual, sender } = arm;
  const addressOf = ({ item, replicate }: Run): string => `${replicate} ${item}`;
  const counterparts = new Map(Array.from(data.runs({ condition: factual.name }), (run) => [addressOf(run), run]));
  const runs = Array.from(data.runs({ condition: changed.name })).flatMap((run) => {
    const other = counterparts.get(addressOf(run));
    const round = Math.min(...(run.interventions ?? []).map(({ round = 0 }) => round));
    const isReached = other && round < Math.max(run.rounds.length, other.rounds.length);
    return isReached && run.dimensions.length > 0 ? [{ both: [run, other], round }] : [];
  });
  const all = runs.flatMap(({ both }) => both);
  const agent = all[0]?.agents.indexOf(sender);
  const hasVerdicts = all.some(verdictOf);
  const speakers = [changed, factual].map((condition) => new Speakers(condition, data));
  const means = [changed, factual].map((condition) => new Means(condition, data));
  const pairs = runs.map(({ both, round }): Pair => {
    const [without, heard] = both.map((run, side) => {
      const spoken = asSpoken(run);
      // The sender may first answer in a later phase, or after a placeholder.
      const earliest = Math.max(round, Number(run.agentAttributes.placeholder?.[agent] === "true"));
      const first = spoken.rounds.findIndex(
        (_, at) => at >= earliest && speakers[side].askedBy(spoken, at, Int32Array.of(agent)).length > 0,
      );
      return distanceOf(means[side].ended(means[side].read(run)), agent, first, hasVerdicts);
    });
    return { item: both[0].item, values: [without, heard] };
  });
  const scale = new AnswerScale();
  for (const run of all) scale.add(run);
  const isOfLabels = all.some(hasLabels);
  const outcome = hasVerdicts ? "the verdict" : "the others' last answers";
  const graphs = runs.flatMap(({ both: [, run] }) => run.graphs);
  const isOnly = arms.every((other) => other === arm || other.sender !== sender || other.factual !== factual);
  const [name, first] = isOnly
    ? [sender, quoted(sender)]
    : [`${sender} (${changed.name})`, `${quoted(sender)} (by ${quoted(changed.name)})`];
  const group = arms.some((other) => other.factual !== factual)
    ? { name: factual.name, words: quoted(factual.name) }
    : undefined;
  return {
    labels: {
      condition: changed.name,
      factual: factual.name,
      agent: sender,
      speaker: name,
      outcome,
      ...centrality.of(agent, graphs),
    },
    name: `influence in ${changed.name}`,
    word: (estimate) => ({
      group,
      first,
      claim: `${first} ${Number(estimate.estimate) > 0 ? `pulls ${outcome} towards` : `pushes ${outcome} away from`} its own answer, by ${sizeInWords(estimate)}`,
      figures: `its pull on ${outcome} is ${estimateInWords(estimate)}`,
    }),
    conditions: [changed.name, factual.name],
    key: keyOf(arm),
    pairs,
    step: hasVerdicts && isOfLabels ? 1 : Math.max(scale.step, ...means.map(({ step }) => step)),
    limits: isOfLabels ? [0, 1] : undefined,
  };
}

const countTests = (conditions: readonly Condition[]): number => new Set(armsOf(conditions).map(keyOf)).size;

/** The distance of a mean is the mean distance only for chances, and from an answer that is one label. */
function unknownDistance(data: StudyData): string | undefined {
  for (const { changed, sender } of (data.on ?? SPOKEN) === SPOKEN ? [] : armsOf(data.conditions)) {
    for (const run of data.runs({ condition: changed.name })) {
      if (run.rounds.length === 0 || !holdsMeans(run)) continue;
      const agent = run.agents.indexOf(sender);
      const said = asSpoken(run).rounds.flatMap((opinions) => opinionIn(opinions, agent, run.dimensions.length));
      if (!holdsChances(run) || said.some((share) => share > 0 && share < 1))
        return `the series "${data.on}" holds mean answers, and the distance of a mean is not the mean distance. Run it on "${SPOKEN}"`;
    }
  }
  return undefined;
}

function unpaired(conditions: readonly Condition[], arms: readonly Arm[]): Finding[] {
  const left = conditions.filter((one) => one.spec?.intervene?.length && !arms.some(({ changed }) => changed === one));
  const text =
    `No causal influence is given for ${left.map(({ name }) => name).join(", ")}. ` +
    "It needs an arm that intervenes on one agent which answers the study's question, and one that is the same without interventions.";
  return left.length > 0 ? [{ level: "note", text }] : [];
}

export const influence = defineAnalyzer({
  name: "influence",
  traits: { isDefaultFor: ["study"], columns: COLUMNS },
  description: "From interventions: each agent's causal influence on the verdict, beside its centrality",
  options: pairedOptions,
  create: (options) => ({
    needs: ["trajectories"],
    declines: (data: StudyData) => unlikeSpoken(data) ?? unknownDistance(data),
    countTests,
    async analyze(data) {
      const arms = armsOf(data.conditions);
      const notes = unpaired(data.conditions, arms);
      if (arms.length === 0) return { tables: [], findings: notes };
      const centrality = new (await import("./centrality.js")).Centrality();
      const standard = { ...options, ...familyOf(data, countTests(data.conditions), options.look) };
      const report = reportPaired(
        arms.map((arm) => testOf(data, arm, arms, centrality)),
        standard,
        TELLING,
      );
      return { ...report, findings: [...(report.findings ?? []), ...notes], terms: { ...report.terms, ...TERMS } };
    },
  }),
});
