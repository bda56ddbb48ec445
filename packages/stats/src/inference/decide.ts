import { holm } from "./holm.js";
import { ALPHA, type Estimate, isConstant } from "./jackknife.js";
import { type Look, pOverLooks, spend } from "./looks.js";

/** One difference to be judged. */
export interface Difference {
  estimate: Estimate;
  /** The smallest difference that matters. Without it, none is `negligible`. */
  effect?: number;
  /** Rules out `effect` on one side only: 1 for a rise, and -1 for a fall. */
  side?: number;
  /** The size of one step of the answers. Leave it out for continuous answers. */
  step?: number;
  /** Estimates under which the verdict must hold too, such as those of `boundsForLost`. */
  bounds?: readonly Estimate[];
  /** The p-value of an exact test, which `supported` must pass too. */
  pExact?: number;
  /** Differences with equal keys are one test repeated, and count once. */
  key?: string;
}

export interface Family {
  /** The default is 1. */
  look?: Look;
  /** These tests' share of a larger family's error rate, where other analyzers hold the rest. The default is 1. */
  share?: number;
}

/** The standard for an analyzer that declares `ownTests` of a study's tests. `look` overrides the study's own, unless that is open-ended. */
export function familyOf(study: { look?: Look; declaredTests?: number }, ownTests: number, look?: Look): Family {
  const { declaredTests = 0 } = study;
  return {
    look: study.look === "open-ended" ? study.look : (look ?? study.look),
    share: ownTests > 0 && declaredTests > ownTests ? ownTests / declaredTests : 1,
  };
}

export type Judgement = {
  /** Against 0. It allows for the family, for other looks and for the bounds. */
  pHolm: number | null;
  /** The same, against a difference as large as `effect`. */
  pWithinHolm: number | null;
  /** `negligible`: not told from 0, and shown to be nearer to 0 than `effect`. */
  verdict: "supported" | "negligible" | "undecided";
  /** The estimate alone would be decided, and its bounds are not. */
  failsBounds: boolean;
};

/** No verdict of `negligible` may rest on having missed an effect that lies in this share of the units. */
const RARE = 0.1;

/** The chance of seeing none of the rare units whose differences would make up `effect`. */
export function chanceOfMissing(units: number, effect: number, step = 0): number {
  return (1 - Math.min(RARE, effect / step)) ** units;
}

/**
 * The standard error had one more unit differed by a whole step. A continuous answer has no step, so there that unit
 * differs as much as a rare effect would make it, and at most doubles the variance.
 */
export function guardedError(se: number, units: number, effect: number, step = 0): number {
  return Math.hypot(se, Math.max(step / units, Math.min(se, effect / RARE / units)));
}

/** Where all units differ by one amount there is no standard error, and their signs make the test. */
function pAgainstZero({ estimate, se, items }: Estimate, look: Look, pExact = 0): number {
  if (se !== null) return pOverLooks(Number(estimate) / se, items, look, pExact);
  return spend(look, 2 ** (1 - items), (items + 1) * 2 ** -items);
}

const isTestable = (one: Estimate): boolean => one.se !== null || isConstant(one);

function pOfEffect({ estimate, bounds = [], pExact = 0 }: Difference, look: Look): number | null {
  if (estimate.p === null) return null;
  const holds = (bound: Estimate): boolean =>
    Number(bound.estimate) * Number(estimate.estimate) > 0 && isTestable(bound);
  return Math.max(
    pAgainstZero(estimate, look, pExact),
    ...bounds.map((bound) => (holds(bound) ? pAgainstZero(bound, look) : 1)),
  );
}

/** Against the nearer of ±`effect`. It is doubled, as a two-sided p-value is, to match the 95% interval. */
function pOfNoEffect({ estimate, bounds = [], effect, side, step }: Difference, look: Look): number | null {
  if (effect === undefined || !isTestable(estimate)) return null;
  const pOf = (one: Estimate): number => {
    const margin = effect - (side ? side * Number(one.estimate) : Math.abs(Number(one.estimate)));
    if (margin <= 0 || !isTestable(one)) return 1;
    return pOverLooks(margin / guardedError(one.se ?? 0, one.items, effect, step), one.items, look);
  };
  return Math.max(...[estimate, ...bounds].map(pOf));
}

function verdictsOf(differences: readonly Difference[], { look = 1, share = 1 }: Family) {
  const keys = differences.map(({ key }, index) => (key === undefined ? `${index}` : `=${key}`));
  const [ofEffect, ofNoEffect] = [pOfEffect, pOfNoEffect].map((test) =>
    holm(
      differences.map((difference) => test(difference, look)),
      keys,
    ).map((p) => p && Math.min(1, p / share)),
  );
  return differences.map(({ estimate, effect = 0, step }, index): Omit<Judgement, "failsBounds"> => {
    const [pHolm, within] = [ofEffect[index], ofNoEffect[index]];
    const pWithinHolm = within === null ? null : Math.max(within, chanceOfMissing(estimate.items, effect, step));
    const verdict = (pHolm ?? 1) < ALPHA ? "supported" : (pWithinHolm ?? 1) < ALPHA ? "negligible" : "undecided";
    return { pHolm, pWithinHolm, verdict };
  });
}

/** Judges a family of differences, so that the chance of any false `supported`, over all looks, is at most `ALPHA`. */
export function decide(differences: readonly Difference[], family: Family = {}): Judgement[] {
  const verdicts = verdictsOf(differences, family);
  const unbounded = differences.some(({ bounds }) => bounds?.length)
    ? verdictsOf(
        differences.map((difference) => ({ ...difference, bounds: [] })),
        family,
      )
    : verdicts;
  return verdicts.map((judged, index) => ({
    ...judged,
    failsBounds:
      judged.verdict === "undecided" && unbounded[index].verdict !== "undecided" && !!differences[index].bounds?.length,
  }));
}

/** The verdict of a test outside the study's declared family, which may suggest an effect and cannot support one. */
export function exploratory<Verdict extends string>(verdict: Verdict): Verdict | "suggestive" {
  return verdict === "supported" ? "suggestive" : verdict;
}
