import {
  type Analysis,
  type Condition,
  checkContrasts,
  contrastsLeftOut,
  defineAnalyzer,
  type Item,
  type Row,
  SettingError,
  suggest,
  unknownPull,
} from "@delibera/core";
import { familyOf } from "@delibera/stats";
import { checkShared, joined, type Method, type Reading, readStudy } from "./analysis.js";
import { answerContrasts, type Wording } from "./answers.js";
import { defaultGroupings } from "./attributes.js";
import { countPairs, labelOf } from "./comparison.js";
import { checkConfound, sharedModelCheck } from "./confound.js";
import {
  armsOf,
  balanceFindings,
  type ContrastLabels,
  contrastsBy,
  contrastTests,
  groupColumn,
  revisionRatesOf,
  TESTED_COLUMNS,
  twinColumn,
} from "./contrasts.js";
import { effectsOf, factorialTests, reportEffects } from "./factorial.js";
import { differencesFigure, ratesFigure } from "./figures.js";
import { lookFindings } from "./findings.js";
import { firstAnswerFindings } from "./first-answers.js";
import { awaitedHypotheses, hypothesisTests, reportHypotheses } from "./hypotheses.js";
import { levelsBy, reportLevels, stabilityTable } from "./levels.js";
import { moderation } from "./moderators.js";
import { movesTowardsPeers } from "./observation.js";
import { type IbcOptions, ibcOptions, STANDARD_CONTRASTS } from "./options.js";
import { powerTable } from "./power.js";
import { meanSignal } from "./sample.js";
import { supervisorContrasts, triggerTables } from "./supervision.js";
import { type Family, judgeTogether, type Standard } from "./verdicts.js";
import { testsInWords, wordingOfMoves } from "./words.js";

const METHOD: Method = { read: movesTowardsPeers, defaultContrasts: STANDARD_CONTRASTS, isInAnswerUnits: true };

function check(options: IbcOptions, conditions: readonly Condition[], items?: readonly Item[]): void {
  checkShared(options, conditions, items);
  checkContrasts(conditions, options.factorial, ["factorial"]);
  effectsOf(conditions, options.factorial);
  const names = Object.keys(options.contrasts ?? STANDARD_CONTRASTS);
  for (const [name, { contrast }] of Object.entries(options.hypotheses)) {
    if (names.includes(contrast)) continue;
    const problem = `there is no contrast "${contrast}". ${suggest(contrast, names)}`;
    throw new SettingError(["hypotheses", name, "contrast"], problem);
  }
  if (options.confound) checkConfound(options.confound, conditions);
}

/** The contrasts, the hypotheses and the factorial's effects. */
function countTests(options: IbcOptions, conditions: readonly Condition[]): number {
  const { contrasts = STANDARD_CONTRASTS, hypotheses, factorial } = options;
  return Object.values(hypotheses).reduce(
    (count, { contrast }) => count + countPairs(conditions, [contrasts[contrast]]),
    countPairs(conditions, Object.values(contrasts)) + effectsOf(conditions, factorial).length,
  );
}

function differences({ evidence, contrasts }: Reading, family: Family<ContrastLabels>, { title }: Wording): Analysis {
  const rows = family.rows.map((row, index) => ({
    ...row,
    ...armsOf(contrasts[index], meanSignal),
    ...revisionRatesOf(contrasts[index]),
  }));
  const table = {
    name: "contrasts",
    title,
    note: "Differences between arms at equal gaps, with 95% intervals.",
    main: true,
    brief: [...groupColumn(rows), "contrast", ...TESTED_COLUMNS, ...twinColumn(evidence.data.conditions)],
    rows,
  };
  return {
    tables: [table, powerTable("power", contrasts, family)],
    findings: [...firstAnswerFindings(contrasts, family, "contrasts"), ...balanceFindings(contrasts, "contrasts")],
    methods:
      contrasts.length > 0
        ? `Arms were compared between agents that stood equally far from their peers. ${testsInWords(family.goal)}`
        : undefined,
  };
}

function breakdowns(
  { evidence, contrasts }: Reading,
  options: IbcOptions,
  standard: Standard,
  { axis }: Wording,
): Analysis {
  const groupings = options.by ?? defaultGroupings(evidence.observations);
  const triggers = triggerTables(evidence, groupings);
  const brokenDown = contrastsBy("contrastsBy", contrasts, groupings, standard);
  const points = brokenDown.rows.map((row) => ({
    ...row,
    group: row.level,
    panel: row.group,
    contrast: labelOf(contrasts, row.contrast),
  }));
  return {
    tables: [...triggers, levelsBy(evidence, groupings), brokenDown, stabilityTable(evidence)],
    figures: [
      ratesFigure(triggers[0]?.rows ?? []),
      differencesFigure("contrastsBy", points, { title: "Differences between arms, broken down (exploratory)", axis }, [
        "by",
        "contrast",
      ]),
    ],
  };
}

function measureInWords({ revisions }: IbcOptions): string {
  const which = revisions === "first" ? "its first revision" : "each revision";
  return `The move towards peers, or identity bias coefficient (IBC), is the change of an agent's answer in ${which}, signed by the side on which its peers' mean lay.`;
}

export const ibc = defineAnalyzer({
  name: "ibc",
  traits: { isDefaultFor: ["file"] },
  description: "How far agents move towards their peers, and how much of that is owed to seeing who they are",
  options: ibcOptions,
  create: (options) => ({
    needs: ["trajectories"],
    declines: unknownPull,
    check: (conditions: readonly Condition[], items?: readonly Item[]) => check(options, conditions, items),
    countTests: (conditions: readonly Condition[]) => countTests(options, conditions),
    analyze(data) {
      check(options, data.conditions);
      const reading = readStudy(data, METHOD, options);
      const { evidence, contrasts } = reading;
      const standard = { ...options, ...familyOf(data, countTests(options, data.conditions), options.look) };
      const ofContrasts = contrastTests(contrasts, meanSignal);
      const ofFactorial = factorialTests(evidence, options.factorial);
      const ofHypotheses = hypothesisTests(contrasts, options);
      const declared = [...ofContrasts, ...ofFactorial, ...ofHypotheses];
      const judged = judgeTogether(declared, standard);
      const all = judged<Row>(declared);
      const tests = [...all.tests, ...awaitedHypotheses(contrasts, options)];
      const wording = wordingOfMoves(data);
      return joined(reading, [
        { ...reportLevels(reading, wording), methods: measureInWords(options) },
        differences(reading, judged(ofContrasts), wording),
        reportEffects(evidence, ofFactorial, judged(ofFactorial), options.factorial, wording),
        answerContrasts(contrasts, judged(ofContrasts), "contrasts", wording),
        reportHypotheses(judged(ofHypotheses), contrasts, options),
        { findings: lookFindings(all, "contrasts"), tests },
        breakdowns(reading, options, standard, wording),
        supervisorContrasts(evidence, contrasts, standard),
        moderation(evidence, contrasts, options, standard),
        sharedModelCheck(evidence, contrasts, options, standard),
        { findings: contrastsLeftOut(data.conditions, options.factorial) },
      ]);
    },
  }),
});
