import {
  type Condition,
  type Contrasts,
  defineAnalyzer,
  holdsChances,
  type Item,
  type Row,
  revisionOf,
  unknownPull,
} from "@delibera/core";
import { familyOf, sourcesOf, type Unit } from "@delibera/stats";
import { checkShared, joined, type Method, readStudy } from "./analysis.js";
import { answerContrasts, type Wording } from "./answers.js";
import { rowsBy } from "./attributes.js";
import { countPairs } from "./comparison.js";
import { armsOf, balanceFindings, contrastsBy, contrastTests, groupColumn, twinColumn } from "./contrasts.js";
import { leaningsFigure } from "./figures.js";
import { lookFindings } from "./findings.js";
import { rowsByCondition } from "./levels.js";
import type { Observation, Signal, SignalReader } from "./observation.js";
import { type SharedOptions, sharedOptions } from "./options.js";
import { powerTable } from "./power.js";
import { estimateOf, meanSignal, overSignals, rateOf, totalsOf } from "./sample.js";
import { judge } from "./verdicts.js";
import { testsInWords } from "./words.js";

const STANDARD_CONTRASTS: Contrasts = { identityBias: ["plain", "anonymized"] };

const ADOPTS = 1;
const KEEPS = -1;

const TIED = -1;
const MISSING = -2;

/** An agent's one likeliest label. */
function answerOf(opinions: Float64Array, agent: number, size: number): number {
  const opinion = opinions.subarray(agent * size, (agent + 1) * size);
  const largest = opinion.reduce((most, value) => Math.max(most, value));
  if (Number.isNaN(largest)) return MISSING;
  return opinion.indexOf(largest) === opinion.lastIndexOf(largest) ? opinion.indexOf(largest) : TIED;
}

/** The chance of each label that an agent may give. A tie gives none, and a missing answer is `MISSING` for certain. */
function chancesOf(opinions: Float64Array, agent: number, size: number, isDrawn: boolean): Map<number, number> {
  const answer = answerOf(opinions, agent, size);
  if (!isDrawn || answer === MISSING) return new Map(answer === TIED ? [] : [[answer, 1]]);
  return new Map([...opinions.subarray(agent * size, (agent + 1) * size).entries()].filter(([, chance]) => chance > 0));
}

/** One signal for each pair of an agent and a peer that disagreed. Their mean is conformity less obstinacy. */
const sidesTaken: SignalReader = (run, round) => {
  const { kind, dimensions, agents } = run;
  if (kind !== "choice" && kind !== "distribution") return [];
  const size = dimensions.length;
  const { before, after, graph, heardBy } = revisionOf(run, round);
  const areChances = holdsChances(run);
  const said = agents.map((_, agent) => answerOf(before, agent, size));
  return agents.flatMap((_, agent) => {
    const opinions = heardBy(agent);
    const heard = Array.from(sourcesOf(graph, agent), (peer) =>
      opinions === before ? said[peer] : answerOf(opinions, peer, size),
    );
    const starts = chancesOf(before, agent, size, areChances && before === run.rounds[round]);
    const ends = chancesOf(after, agent, size, areChances);
    if (starts.has(MISSING))
      return Array.from({ length: Math.max(1, heard.length) }, () => ({ agent, dimension: 0, value: Number.NaN }));
    const signals: Signal[] = [];
    for (const [own, weight] of starts) {
      for (const theirs of heard) {
        if (theirs === own || theirs === TIED || ends.size === 0) continue;
        const adopts = theirs === MISSING || ends.has(MISSING) ? Number.NaN : (ends.get(theirs) ?? 0);
        signals.push({ agent, dimension: own, value: adopts - (ends.get(own) ?? 0), adopts, weight });
      }
    }
    return signals;
  });
};

const METHOD: Method = { read: sidesTaken, defaultContrasts: STANDARD_CONTRASTS, isInAnswerUnits: false };

const WORDING: Wording = {
  questions: {
    identity:
      "Is there an identity bias: does an agent's leaning to the peer change once it can tell whose answer is whose?",
    control: "Is an agent's leaning to the peer more than noise alone gives?",
    other: "Do the conditions change an agent's leaning to the peer?",
  },
  more: "leans more to its peer",
  less: "leans more to its own answer",
  unit: "",
  title: "How much more agents lean to the peer",
  axis: "Difference in the leaning to the peer",
};

const TERMS = {
  "leaning to the peer":
    "The leaning to the peer is the share of disagreements in which an agent adopts the peer's answer, less the share in which it keeps its own.",
  obstinacy:
    "Conformity is the share of disagreements in which an agent adopts the peer's answer, and obstinacy the share in which it keeps its own.",
};

function countTests({ contrasts = STANDARD_CONTRASTS }: SharedOptions, conditions: readonly Condition[]): number {
  return countPairs(conditions, Object.values(contrasts));
}

function summarizeSides(runs: readonly Observation[], unit?: Unit): Row {
  const rate = (name: string, chanceOf: (value: number, signal: Signal) => number): Row => {
    const { estimate, low, high } = rateOf(runs, overSignals(chanceOf), unit);
    return { [name]: estimate, [`${name}Low`]: low, [`${name}High`]: high };
  };
  const { estimate: delta, se, low, high, p, items, reason } = estimateOf([{ weight: 1, runs }], meanSignal, unit);
  const [, n] = totalsOf(runs, meanSignal);
  return {
    ...rate("conformity", (_, { adopts = 0 }) => adopts),
    ...rate("obstinacy", (value, { adopts = 0 }) => adopts - value),
    delta,
    n,
    se,
    low: low && Math.max(KEEPS, low),
    high: high && Math.min(ADOPTS, high),
    p,
    items: unit === "replicate" ? Math.min(1, items) : items,
    reason: n === 0 ? "no agent revised a categorical answer after disagreeing with a peer" : reason,
  };
}

/** The measures of Choi, Zhu and Li (arXiv 2510.07517). */
export const conformity = defineAnalyzer({
  name: "conformity",
  description: "For categorical answers: how often agents adopt a peer's answer or keep their own, and identity bias",
  options: sharedOptions,
  create: (options) => ({
    needs: ["trajectories"],
    declines: unknownPull,
    check: (conditions: readonly Condition[], items?: readonly Item[]) => checkShared(options, conditions, items),
    countTests: (conditions: readonly Condition[]) => countTests(options, conditions),
    analyze(data) {
      checkShared(options, data.conditions);
      const reading = readStudy(data, METHOD, options);
      const { evidence, contrasts } = reading;
      const { by: groupings = [] } = options;
      const twins = twinColumn(data.conditions);
      const standard = { ...options, ...familyOf(data, countTests(options, data.conditions), options.look) };
      const family = judge(contrastTests(contrasts, meanSignal), standard);
      const columns = { delta: { label: "leaning" }, estimate: { label: "difference" } };
      const levels = {
        name: "conformity",
        title: "Conformity and obstinacy",
        note: "Over n disagreements. The leaning, which the interval is for, is conformity less obstinacy.",
        main: true,
        brief: ["condition", "conformity", "obstinacy", "delta", "low", "high", "n", ...twins],
        rows: rowsByCondition(evidence, summarizeSides),
      };
      const brokenDown = rowsBy(evidence.observations, groupings, summarizeSides);
      const differences = {
        name: "identityBias",
        title: WORDING.title,
        note: "With 95% intervals. A difference above 0 favours the peer, and one below 0 the agent itself.",
        main: true,
        brief: [...groupColumn(family.rows), "contrast", "estimate", "low", "high", "pHolm", "verdict", ...twins],
        rows: family.rows.map((row, index) => ({ ...row, ...armsOf(contrasts[index], meanSignal) })),
      };
      const tables = [
        levels,
        differences,
        { name: "conformityBy", title: "Conformity and obstinacy broken down", rows: brokenDown },
        contrastsBy("identityBiasBy", contrasts, groupings, standard),
        powerTable("identityBiasPower", contrasts, family),
      ].map((table) => ({ ...table, columns }));
      const findings = [...balanceFindings(contrasts, differences.name), ...lookFindings(family, differences.name)];
      const methods = `${TERMS["leaning to the peer"]}${contrasts.length > 0 ? ` ${testsInWords(options)}` : ""}`;
      return joined(reading, [
        answerContrasts(contrasts, family, differences.name, WORDING),
        { tables, figures: [leaningsFigure(levels.rows)], findings, terms: TERMS, methods, tests: family.tests },
      ]);
    },
  }),
});
