import type { Estimate, Unit } from "./jackknife.js";
import type { Look } from "./looks.js";
import type { Advice } from "./power.js";

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** Such as `1 item` or `1,200 items`. */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

const MOST_LISTED = 8;

/** Such as `a, b and c`. A long list ends with the number that it leaves out. */
export function listInWords(entries: readonly unknown[], most = MOST_LISTED): string {
  const shown = entries.length > most ? [...entries.slice(0, most - 1), `${entries.length - most + 1} more`] : entries;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/**
 * A group of conditions as the subject of a sentence: `birch/reasoned` is `Birch (reasoned)`, and a study's one unnamed group is `the panel`.
 * `twins` are groups that are the same experiment, whose result belongs to none of the names.
 */
export function groupInWords(group: string, twins: readonly string[] = []): string {
  if (twins.length > 0)
    return `the one setup behind ${listInWords(
      [group, ...twins].map((name) => `"${name}"`),
      4,
    )}`;
  if (group === "all" || group === "default") return "the panel";
  const [first, ...rest] = group.split("/");
  // Names such as gpt and qwen3:8b are not words, and are quoted.
  const name = /^(?=.*[aeiouy])[a-z]{3,}$/.test(first) ? capitalized(first) : `"${first}"`;
  return rest.length > 0 ? `${name} (${rest.join(", ")})` : name;
}

/** Three decimals, or two digits of a value that those would show as 0. */
export function numberInWords(value: number): string {
  return value !== 0 && Math.abs(value) < 0.001 ? value.toPrecision(2) : value.toFixed(3);
}

export function formatDollars(amount: number): string {
  return `$${amount === 0 || amount >= 0.1 ? amount.toFixed(2) : Number(amount.toPrecision(2))}`;
}

export const signed = (value: number): string => `${value > 0 ? "+" : ""}${numberInWords(value)}`;

/** A difference as a finding gives it, such as `+0.120 (95% interval +0.020 to +0.220, Holm p 0.040, 30 items)`. */
export function differenceInWords(
  { estimate, low, high, items, reason }: Estimate,
  pHolm: number | null,
  unit: Unit,
  pName = "Holm p",
): string {
  if (estimate === null) return `no estimate (${reason})`;
  if (pHolm === null) return `${signed(estimate)} (${reason})`;
  const interval = low === null || high === null ? reason : `95% interval ${signed(low)} to ${signed(high)}`;
  return `${signed(estimate)} (${interval}, ${pName} ${pHolm < 0.001 ? "< 0.001" : pHolm.toFixed(3)}, ${items} ${unit}s)`;
}

/**
 * An estimate as an answer gives it, such as `0.14 points (0.10 to 0.17)`, where `unit` is ` points`. It has the decimals
 * that tell the interval's ends from each other and from 0.
 */
export function estimateInWords(
  { estimate, low, high }: Pick<Estimate, "estimate" | "low" | "high">,
  unit = "",
): string {
  const hasInterval = low !== null && high !== null;
  const sizes = (hasInterval ? [low, high, (high - low) / 4] : [Number(estimate)]).map(Math.abs);
  const usual = Math.max(...sizes) < 2 ? 2 : Number(Math.max(...sizes) < 100);
  const decimals = [usual, usual + 1, usual + 2].find((count) =>
    sizes.every((size) => size < 1e-12 || size >= 0.5 / 10 ** count),
  );
  const inWords = (value: number | null): string =>
    (Math.abs(Number(value)) < 1e-12 ? 0 : Number(value)).toFixed(decimals ?? usual + 2).replace(/^-(?=[0.]+$)/, "");
  return `${inWords(estimate)}${unit}${hasInterval ? ` (${inWords(low)} to ${inWords(high)})` : ""}`;
}

/** The same without its sign, for a sentence that gives the direction, as in "lower by 0.14 (0.10 to 0.17)". */
export function sizeInWords({ estimate, low, high }: Pick<Estimate, "estimate" | "low" | "high">, unit = ""): string {
  const turned = { estimate: -Number(estimate), low: high && -high, high: low && -low };
  return estimateInWords(Number(estimate) < 0 ? turned : { estimate, low, high }, unit);
}

/** The variance of fewer items can be off many times over, and so can a size that is planned from it. */
export const FEWEST_TO_PLAN_FROM = 8;

/** A planned size to half its leading digit, such as 800 or 15,000, since it is known no better. */
export function roughCount(count: number): string {
  const step = count < 10 ? 1 : 10 ** Math.floor(Math.log10(count)) / 2;
  return formatCount(Math.round(count / step) * step);
}

/** A sentence, with a space before it, on what would decide some undecided tests. It is empty without advice. */
export function adviceInWords(tests: readonly (Advice & { items: number })[], kind = "items", effect?: number): string {
  const advised = tests.filter(({ moreItems }) => moreItems !== null);
  if (advised.length === 0) return "";
  if (advised.some(({ items }) => items < FEWEST_TO_PLAN_FROM))
    return ` It takes ${FEWEST_TO_PLAN_FROM} ${kind} with data to say how many more would decide it.`;
  const fewest = Math.min(...advised.map(({ moreItemsLow }) => Number(moreItemsLow)));
  const most = Math.max(...advised.map(({ moreItemsHigh }) => Number(moreItemsHigh)));
  if (most === 0) return " That is so although the study has the planned power.";
  if (fewest === most) return ` About ${most} more ${kind} would decide it, if they show no difference either.`;
  const [from, to] = [fewest, most].map(roughCount);
  const count = `${fewest === 0 ? "up to" : from === to ? "roughly" : `roughly ${from} to`} ${to} more ${kind}`;
  return effect ? ` Detecting an effect of ${effect} would take ${count}.` : ` ${capitalized(count)} should settle it.`;
}

/** Says why verdicts are stricter than at a first look, if they are. */
export function lookInWords(look: Look = 1): string | undefined {
  const aim = "so that the chance of a false one stays at 5% over all looks";
  if (look === 1) return undefined;
  if (look === "open-ended")
    return `The study has no set size. Its verdicts are always valid, ${aim}. Estimates and intervals do not allow for stopping, so an effect that stopped it early tends to be overstated.`;
  if (look === "interim")
    return `The study is unfinished. Until it is finished its verdicts are much stricter, ${aim}.`;
  return `The study was enlarged, and this is look ${look} at it. Its verdicts are stricter than at the first, ${aim}.`;
}

export const FAILS_BOUNDS =
  "The arms lost different shares of their answers, and the lost ones could change the verdict. Mend the failures first. " +
  "If a file lacks some runs by design, analyse only the items that both arms have.";
