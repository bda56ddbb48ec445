import type { Estimate, Unit } from "./jackknife.js";

/** Three decimals, or two digits of a value that those would show as 0. */
export function numberInWords(value: number): string {
  return value !== 0 && Math.abs(value) < 0.001 ? value.toPrecision(2) : value.toFixed(3);
}

const signed = (value: number): string => `${value > 0 ? "+" : ""}${numberInWords(value)}`;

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
