// Judged tests as a few sentences. What was found is said in full, and the rest is gathered by verdict.
import type { Finding } from "@delibera/core";
import { ALPHA, adviceInWords, capitalized, FAILS_BOUNDS, groupBy, listInWords, lookInWords } from "@delibera/stats";
import type { Judged, Standard, Test } from "./judge.js";

/** How a test is spoken of. Clauses have no capital and no full stop. */
export interface Wording {
  /** The other factors' levels, if there are any. */
  group?: { name: string; words: string };
  /** The three parts of a topic such as `graph ("ring" against "isolated")`. */
  factor?: string;
  first: string;
  against?: string;
  /** What comes before the first claim about its factor. */
  lead?: string;
  /** The clause that says what it found, if the difference is real. */
  claim: string;
  /** The clause that gives its numbers and claims nothing. */
  figures: string;
  /** The smallest difference that matters, and any limit to what the test can rule out. */
  limit: string;
}

export type Told = Test & Judged & { wording: Wording };

/** More tests than this are named without their numbers. */
const MOST_CLAIMS = 3;
const MOST_INTERACTIONS = 2;
const MOST_NAMES = 5;

export const sentence = (clause: string): string => `${capitalized(clause)}.`;
export const quoted = (name: string): string => (Number.isFinite(Number(name)) ? name : `"${name}"`);

function topicOf(tests: readonly Told[]): string {
  const alike = groupBy(
    tests.map(({ wording }) => wording),
    ({ factor, against }) => `${factor}\0${against}`,
  );
  const topics = [...alike.values()].map((own) => {
    const [{ factor, against }] = own;
    const firsts = listInWords([...new Set(own.map(({ first }) => first))], MOST_NAMES);
    const sides = against ? `${firsts} against ${against}` : firsts;
    return factor ? `${factor} (${sides})` : sides;
  });
  return listInWords(
    topics.map((topic, at) => (at > 0 ? `for ${topic}` : topic)),
    MOST_NAMES,
  );
}

/** The tests with the clearest evidence, in their own order. */
export function clearest<Own extends Test>(tests: readonly Own[], count = MOST_CLAIMS): Own[] {
  const chosen = new Set(tests.toSorted((a, b) => (a.estimate.p ?? 1) - (b.estimate.p ?? 1)).slice(0, count));
  return tests.filter((test) => chosen.has(test));
}

/** A factor of a sweep gets one claim, so that the answer stays short. */
function claimsOf(tests: readonly Told[]): string[] {
  return [...groupBy(tests, ({ wording }) => wording.lead ?? "")].map(([lead, own]) => {
    const shown = clearest(own, lead ? 1 : MOST_CLAIMS);
    const last = Number(shown.at(-1)?.estimate.estimate);
    const rest = groupBy(
      own.filter((test) => !shown.includes(test)),
      ({ estimate }) => (Number(estimate.estimate) * last > 0 ? "the same direction" : "the opposite direction"),
    );
    return [
      ...shown.map(({ wording }) => sentence(lead + wording.claim)),
      ...[...rest].map(([direction, others]) => `There is a difference in ${direction} for ${topicOf(others)}.`),
    ].join(" ");
  });
}

/** An interval that leaves out 0 looks decided, so an undecided one needs its reason. */
function doubtOf({ estimate: { low, high, items }, failsBounds, pExact = 0 }: Told): string {
  if (failsBounds) return "";
  if (items < 2) return ", from too little data for a test";
  if (!(Number(low) * Number(high) > 0)) return "";
  return pExact >= ALPHA
    ? ", but the data are too few to rule out chance"
    : ", which chance could explain once every test and look is allowed for";
}

/** The advice holds for one size of effect, which it names where the tests share one. */
function adviceOn(tests: readonly Told[]): string {
  const [effect, ...others] = new Set(tests.map((test) => test.effect));
  const advised = tests.map((test) => ({ ...test, items: test.estimate.items }));
  return adviceInWords(advised, "items", effect && others.length === 0 ? Number(effect.toPrecision(3)) : undefined);
}

/** A few tests get a sentence each, and more share one. */
const inSentences = (tests: readonly Told[]): (readonly Told[])[] =>
  tests.length > (tests[0]?.wording.lead ? 1 : MOST_CLAIMS) ? [tests] : tests.map((test) => [test]);

function negligibleIn(tests: readonly Told[]): string[] {
  return [...groupBy(tests, ({ wording }) => wording.limit)].flatMap(([limit, alike]) =>
    inSentences(alike).map((own) => {
      const figures = own.length === 1 ? `: ${own[0].wording.figures}` : "";
      return `For ${topicOf(own)}, any effect is smaller than ${limit}${figures}.`;
    }),
  );
}

/** Tests that share a sentence give the numbers of the clearest. Each factor of a sweep has its own. */
function undecidedIn(tests: readonly Told[]): string[] {
  const kinds = groupBy(tests, ({ wording, failsBounds }) => `${failsBounds} ${wording.lead}`);
  return [...kinds.values()].flatMap(inSentences).map((own) => {
    const [test] = clearest(own, 1);
    const verdict = test.failsBounds ? ", since lost answers could change the result" : " yet";
    const { first, against, figures } = test.wording;
    const lead = own.length === 1 ? ":" : `. The clearest case is ${first}${against ? ` against ${against}` : ""}:`;
    return `For ${topicOf(own)} we cannot tell${verdict}${lead} ${figures}${doubtOf(test)}.${adviceOn(own)}`;
  });
}

function whyNot({ verdict, estimate: { estimate, reason } }: Told): string | undefined {
  if (verdict !== "not compared" && estimate !== null) return undefined;
  return reason === "no data" ? "no item has a value on both sides" : String(reason);
}

function answersInGroup(all: readonly Told[]): Pick<Finding, "level" | "text">[] {
  const compared = all.filter((test) => !whyNot(test));
  const tests = [...groupBy(compared, ({ key }) => key).values()].map(([test, ...twins]): Told => {
    const others = [...new Set(twins.map(({ wording }) => wording.first))].filter((one) => one !== test.wording.first);
    const same = others.length > 0 ? ` (and so for ${listInWords(others)}, which is the same experiment)` : "";
    const { claim, figures } = test.wording;
    return { ...test, wording: { ...test.wording, claim: claim + same, figures: figures + same } };
  });
  const having = (wanted: Told["verdict"]): Told[] => tests.filter(({ verdict }) => verdict === wanted);
  const texts: [Finding["level"], string[]][] = [
    ["supported", claimsOf(having("supported"))],
    ["unsupported", negligibleIn(having("negligible"))],
    ["undecided", undecidedIn(having("undecided"))],
    [
      "note",
      [...groupBy(all.filter(whyNot), whyNot)].map(
        ([why, own]) => `For ${topicOf(own)} there is no comparison, since ${why}.`,
      ),
    ],
  ];
  return texts.flatMap(([level, own]) => own.map((text) => ({ level, text })));
}

/** The answers for each group. Groups that repeat one another, since their conditions are twins, are answered once. */
export function answersOf(
  tests: readonly Told[],
  table: string,
  tell: (tests: readonly Told[]) => Pick<Finding, "level" | "text" | "table">[] = answersInGroup,
): Finding[] {
  const groups = [...groupBy(tests, ({ wording }) => wording.group?.name).values()];
  return [...groupBy(groups, (own) => own.map(({ key }) => key).join()).values()].flatMap((twins) => {
    const { group } = twins[0][0].wording;
    const answers = tell(twins[0]).map((answer) => ({ table, ...answer }));
    if (!group) return answers;
    const lead = `With ${twins.map(([{ wording }]) => wording.group?.words).join(", or ")}, `;
    return answers.map(({ text, ...answer }, at) => ({
      ...answer,
      group: group.name,
      text: at === 0 ? lead + text[0].toLowerCase() + text.slice(1) : text,
    }));
  });
}

/** As `answersOf`, but interactions are named only where they are found, since a sweep has many. */
export function withInteractions(tests: readonly (Told & { isInteraction: boolean })[], table: string): Finding[] {
  const isInteraction = new Set<Told>(tests.filter((test) => test.isInteraction));
  return answersOf(tests, table, (own) => {
    const joint = own.filter((test) => isInteraction.has(test) && !whyNot(test));
    const found = joint.filter(({ verdict }) => verdict === "supported");
    const distinct = [...groupBy(found, ({ key }) => key).values()].map(([test]) => test);
    const shown = clearest(distinct, MOST_INTERACTIONS).map(({ wording }) => sentence(wording.claim));
    const more =
      distinct.length > shown.length ? ` The table of interactions has ${distinct.length - shown.length} more.` : "";
    const summary: Pick<Finding, "level" | "text"> =
      found.length > 0
        ? { level: "supported", text: shown.join(" ") + more }
        : joint.every(({ verdict }) => verdict === "negligible")
          ? {
              level: "unsupported",
              text: "In the tests made, no factor's effect depends on another by enough to matter.",
            }
          : {
              level: "undecided",
              text: `There is no clear sign that one factor's effect depends on another, but that is not ruled out.${adviceOn(joint)}`,
            };
    const main = answersInGroup(own.filter((test) => !isInteraction.has(test)));
    if (joint.length === 0) return main;
    const ofJoint = { ...summary, table: "interactions" };
    return main.toSpliced(
      found.length > 0 ? main.filter(({ level }) => level === "supported").length : main.length,
      0,
      ofJoint,
    );
  });
}

/** What a reader should know of a family's verdicts as a whole: lost answers, a single item, and looks. */
export function remarksOn(tests: readonly (Test & Judged)[], { unit, look }: Standard, table: string): Finding[] {
  const isOfOneItem = unit === "replicate" && tests.some(({ pHolm }) => pHolm !== null);
  const remarks: [Finding["level"], string | false | undefined][] = [
    ["warning", tests.some(({ failsBounds }) => failsBounds) && FAILS_BOUNDS],
    ["note", isOfOneItem && "The study has one item, so its results hold for that item alone."],
    ["note", tests.length > 0 && lookInWords(look)],
  ];
  return remarks.flatMap(([level, text]) => (text ? { level, text, table } : []));
}
