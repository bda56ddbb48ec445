import { type Analysis, countsOf, type Row, SUPERVISOR, type Table } from "@delibera/core";
import { mean, type Unit } from "@delibera/stats";
import { isOfWholeRuns, rowsBy } from "./attributes.js";
import { type Contrast, type Evidence, labelOf } from "./comparison.js";
import { armsOf, contrastTests } from "./contrasts.js";
import { findingsOf } from "./findings.js";
import { concluded } from "./matching.js";
import type { Observation, Observations } from "./observation.js";
import { type Measure, overRuns, rateOf, totalsOf } from "./sample.js";
import { explore, type Standard } from "./verdicts.js";

const triggered = overRuns(({ decisions: [first] }) => (first?.agreed === undefined ? undefined : !first.agreed));

const reachedConsensus = overRuns(({ decisions }) =>
  decisions[0]?.agreed === false && decisions.length > 1 ? decisions.at(-1)?.agreed : undefined,
);

/** How much nearer a model supervisor's verdict lies to the agents of its own model than to the others. */
const ownModelLean = overRuns(({ judged, decisions, models, agentAttributes, dimensions }) => {
  const verdict = decisions.at(-1)?.verdict?.opinion;
  if (!judged || !verdict) return undefined;
  const gapTo = (agent: number): number =>
    mean(verdict.map((value, dimension) => Math.abs(value - judged[agent * dimensions.length + dimension]))) as number;
  const [own, others] = [true, false].map((isOwn) =>
    mean(
      agentAttributes.model.flatMap((model, agent) => ((model === models[SUPERVISOR]) === isOwn ? gapTo(agent) : [])),
    ),
  );
  return own === null || others === null || Number.isNaN(others - own) ? undefined : others - own;
});

export interface NamedMeasure {
  name: string;
  words: string;
  measure: Measure;
}

/** Leaves out runs that failed before their final decision. */
const whenComplete =
  (measure: Measure): Measure =>
  (run) =>
    run.unconcluded ? [0, 0] : measure(run);

const RATES: NamedMeasure[] = [
  { name: "triggerRate", words: "the trigger rate", measure: triggered },
  { name: "consensusRate", words: "the consensus rate", measure: whenComplete(reachedConsensus) },
];

const VERDICTS: NamedMeasure[] = [
  {
    name: "score",
    words: "the verdict's score",
    measure: whenComplete(overRuns(({ decisions }) => decisions.at(-1)?.verdict?.score)),
  },
  { name: "ownModelLean", words: "the supervisor's lean to its own model", measure: whenComplete(ownModelLean) },
];

function present(measures: readonly NamedMeasure[], observations: Observations): NamedMeasure[] {
  return measures.filter(({ measure }) => [...observations.values()].some((runs) => totalsOf(runs, measure)[1] > 0));
}

/** The measures of a model supervisor's verdicts. There are none where a rule supervises. */
export function judgeMeasures(observations: Observations): NamedMeasure[] {
  const hasJudge = [...observations.values()].some((runs) => runs.some(({ judged }) => judged));
  return hasJudge ? present(VERDICTS, observations) : [];
}

function ratesOf(runs: readonly Observation[], unit?: Unit): Row {
  const [trigger, consensus] = RATES.map(({ measure }) => ({
    ...rateOf(runs, measure, unit),
    met: runs.filter((run) => measure(run)[0] > 0),
    of: runs.filter((run) => measure(run)[1] > 0),
  }));
  return {
    ...countsOf({ runs: trigger.of, triggered: trigger.met }),
    triggerRate: trigger.estimate,
    triggerLow: trigger.low,
    triggerHigh: trigger.high,
    ...countsOf({ revisedInFull: consensus.of, consensus: consensus.met }),
    consensusRate: consensus.estimate,
    consensusLow: consensus.low,
    consensusHigh: consensus.high,
    reason:
      trigger.reason ??
      (consensus.of.length === 0 ? "no deliberation went on to a complete revision" : consensus.reason),
  };
}

export function triggerTables({ observations }: Evidence, groupings: readonly string[][]): Table[] {
  if (present(RATES, observations).length === 0) return [];
  const note = "Consensus is a share of the triggered deliberations in which every agent revised.";
  const rows = [...observations].map(([condition, runs]) => ({ condition, ...ratesOf(runs) }));
  const ofWholeRuns = groupings.filter((attributes) => isOfWholeRuns(observations, attributes));
  const brokenDown = rowsBy(observations, ofWholeRuns, ratesOf);
  return [
    { name: "triggers", title: "Trigger and consensus rates", note, rows },
    { name: "triggersBy", title: "Trigger and consensus rates broken down", note, rows: brokenDown },
  ];
}

/** The contrasts of what the supervisor did. Each measure is an exploratory family. */
export function supervisorContrasts(
  { observations }: Evidence,
  contrasts: readonly Contrast[],
  standard: Standard,
): Analysis {
  const name = "supervisorContrasts";
  const ofJudge = judgeMeasures(observations);
  const families = present([...RATES, ...VERDICTS], observations).map((entry) => {
    const matched = entry.measure === triggered ? contrasts : contrasts.map(concluded);
    const stepped = RATES.includes(entry) ? matched.map((contrast) => ({ ...contrast, step: 1 })) : matched;
    return { entry, matched, family: explore(contrastTests(stepped, entry.measure), standard) };
  });
  const rows = families.flatMap(({ entry, matched, family }) =>
    family.rows.map((row, index) => ({ measure: entry.name, ...row, ...armsOf(matched[index], entry.measure) })),
  );
  const answers = families
    .filter(({ entry }) => ofJudge.includes(entry))
    .flatMap(({ entry, family }) => {
      const isOfItsChannel = (index: number): boolean =>
        contrasts[index].weights.some(([{ hides }]) => hides[SUPERVISOR]);
      const notable = family.rows.filter(
        ({ estimate, verdict }, index) => estimate !== null && (verdict === "suggestive" || isOfItsChannel(index)),
      );
      return findingsOf(
        { ...family, rows: notable },
        name,
        ({ contrast }) => `The effect of ${labelOf(contrasts, contrast)} on ${entry.words}`,
      );
    });
  const title = "Differences between arms in triggers, consensus and verdicts";
  const question = {
    text: "Do the supervisor's verdicts differ between the arms?",
    answers,
    table: name,
    isSecondary: true,
  };
  return { tables: [{ name, title, note: "Exploratory.", rows }], questions: answers.length > 0 ? [question] : [] };
}
