import type { Finding, Row } from "@delibera/core";
import { ALPHA, capitalized, counted, estimateInWords } from "@delibera/stats";
import { type Answers, showsReportingNoise } from "../gain/index.js";
import type { AnchorOptions } from "../options.js";
import { explained, meanOf, percent } from "../rows.js";
import { type AnchorVerdict, type Estimates, type Judgement, seemsAfresh } from "./judge.js";

/** Beyond these, the form of the answers hides enough of a pull to be worth saying. */
const LEAST_LISTED = 0.95;
const LEAST_MOVED = 0.8;
const MOST_SHARPENING = 1.2;
/** Advice to add more items than this is of no use. */
const MOST_ITEMS = 2000;

const ONE_LOOK = "The interval is for one look, and does not allow for adding items until a verdict appears.";
const RECALL = "If agents revise from all their earlier answers, a weak anchor can stay unsettled at any size.";
const ONE_PLACE =
  "Agents drift as one anchor for all items and labels would make them, and so would a rule that treats labels alike. Items on which they would believe different things would settle it.";
const STRENGTHS: Record<AnchorVerdict, Finding["level"]> = {
  anchor: "supported",
  "no anchor": "unsupported",
  inconclusive: "undecided",
  "no memory": "unsupported",
  "not enough data": "undecided",
};

export const confidenceOf = (level: number): number => Number((100 * (1 - level)).toPrecision(4));
const fixed = (value: number): string => (Math.abs(value) < 0.005 ? 0 : value).toFixed(2);

function whyApproximate({ answers: { listed, moved, sharpening }, fits }: Estimates): string[] {
  return [
    listed < LEAST_LISTED && "agents list only their likeliest labels",
    moved < LEAST_MOVED && `${percent(1 - moved)} of the answers repeat the one before`,
    sharpening > MOST_SHARPENING && "the answers grow more extreme",
    showsReportingNoise(fits) && "earlier answers still count, through memory or noise in the record",
  ].filter((cause) => cause !== false);
}

function testedCount({ items }: Judgement): number {
  return items.filter(({ reason }) => reason === null).length;
}

export function verdictRow(condition: string, judgement: Judgement, anchorRuns: Row[], minGain: number): Row {
  const { verdict, items, estimates, reason } = judgement;
  // Agents with no memory have no gain to speak of.
  const gains = verdict === "no memory" ? undefined : estimates;
  const total = gains && gains.answers.listed >= LEAST_LISTED ? gains.total : undefined;
  const row = {
    condition,
    verdict,
    items: testedCount(judgement),
    untested: items.length - testedCount(judgement),
    hiddenBeta: gains?.hidden.estimate ?? null,
    hiddenLow: gains?.hidden.low ?? null,
    hiddenHigh: gains?.hidden.high ?? null,
    approximate: gains ? whyApproximate(gains).length > 0 : null,
    minGain,
    plainBeta: meanOf(anchorRuns, "meanBeta"),
    beta: total?.estimate ?? null,
    low: total?.low ?? null,
    high: total?.high ?? null,
    memory: estimates?.fits.memory.value ?? null,
  };
  return explained(row, (column) => {
    if (reason) return reason;
    if (column === "plainBeta") return "no deliberation determines a plain β";
    if (!gains) return "with no memory, a pull cannot be told from noise";
    return gains.answers.listed < LEAST_LISTED
      ? "agents list only their likeliest labels, which is too little to estimate β"
      : "no one linear rule fits the answers, so β cannot be estimated";
  });
}

/** The items with which the interval could no longer hold both 0 and `minGain`, if its width falls as usual. */
function itemsInWords({ hidden: { low, high, leastWidth } }: Estimates, items: number, minGain: number): string {
  if (leastWidth >= minGain) return "With answers of this form, no number of items would settle it.";
  const needed = (items * ((high - low) ** 2 - leastWidth ** 2)) / (minGain ** 2 - leastWidth ** 2);
  // Two standard deviations of the logarithm of a variance that is estimated from so many items.
  const doubt = Math.exp(2 * Math.sqrt(2 / (items - 1)));
  const [fewest, most] = [needed / doubt, needed * doubt].map((count, end) =>
    Number(Math.max(count, (1.5 + 1.5 * end) * items).toPrecision(1)),
  );
  if (high === 1 || most > MOST_ITEMS) return "It would take a new study with many times as many items to settle it.";
  return `Detecting a pull of ${minGain} would take a new study of roughly ${fewest} to ${most} items, or fewer with more replicates.`;
}

function betterAnswers({ listed, moved }: Answers): string[] {
  return [
    listed < LEAST_LISTED && "Longer lists would narrow the interval.",
    moved < LEAST_MOVED && "If answers repeat because the scale is coarse, a finer one would help.",
  ].filter((advice) => advice !== false);
}

/** The answer, and then what qualifies it. */
function sentencesOf(
  subject: string,
  judgement: Judgement,
  options: AnchorOptions,
): [answer: string, ...details: string[]] {
  const { level, minGain } = options;
  const { verdict, estimates, reason } = judgement;
  if (!estimates) return [`For ${subject} there is not enough data to say: ${reason}.`];
  const { hidden, fits, answers } = estimates;
  const memory = `an agent's own past answers have a weight of ${fixed(fits.memory.value)} in its next one`;
  if (verdict === "no memory")
    return [
      `${capitalized(subject)} has no memory: it answers afresh each round, as its past answers have a weight of ${fixed(fits.memory.value)} in the next.`,
      "A plain fit mistakes a lack of memory for a strong anchor.",
    ];
  if (verdict === "inconclusive" && seemsAfresh(fits, options))
    return [
      `For ${subject} we cannot tell yet: agents may answer afresh each round, as ${memory}. More items would settle that.`,
    ];

  const items = testedCount(judgement);
  const causes = whyApproximate(estimates);
  const untested = judgement.items.length - items;
  const size = estimateInWords(hidden, " of the way").replace(
    "(",
    level === ALPHA ? "(" : `(${confidenceOf(level)}% interval `,
  );
  const gain = `${causes.length > 0 ? "about " : ""}${size}`;
  const details = [
    ...(causes.length > 0 ? [`The size of the pull is approximate: ${causes.join(", and ")}.`] : []),
    ...(untested > 0 ? [`${counted(untested, "item")} of ${judgement.items.length} could not be tested.`] : []),
  ];
  if (verdict === "anchor")
    return [
      `${capitalized(subject)} is drawn to a hidden anchor: the pull each round is ${gain} towards it.`,
      ...details,
    ];
  if (verdict === "no anchor")
    return [
      `${capitalized(subject)} has no anchor that matters: the mean pull each round is ${gain}, which rules out ${minGain} or more.`,
      ...details,
    ];
  return [
    `For ${subject} we cannot tell yet: the pull each round is estimated at ${size}, and may be none. ${hidden.mayBeRule ? ONE_PLACE : itemsInWords(estimates, items, minGain)}`,
    ...details,
    ...(hidden.mayBeNoise
      ? ["Replicates do draw together, but noise in the recorded answers could explain that."]
      : []),
    ...(hidden.mayBeNoise && showsReportingNoise(fits) ? [RECALL] : []),
    ...betterAnswers(answers),
    ONE_LOOK,
  ];
}

export function verdictFindings(
  subject: string,
  judgement: Judgement,
  options: AnchorOptions,
): { answer: Finding; details: Finding[] } {
  const [text, ...details] = sentencesOf(subject, judgement, options);
  const table = "anchorVerdicts";
  return {
    answer: { level: STRENGTHS[judgement.verdict], text, table },
    details:
      details.length > 0
        ? [{ level: "note", role: "detail", text: `${capitalized(subject)}: ${details.join(" ")}`, table }]
        : [],
  };
}
