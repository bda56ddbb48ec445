import type { Finding } from "@delibera/core";

/** In the order shown: what casts doubt on the results comes before them. */
const LEVEL_NAMES: Record<Finding["level"], string> = {
  failure: "Failure",
  warning: "Warning",
  supported: "Supported",
  unsupported: "Not supported",
  undecided: "Undecided",
  note: "Note",
};

export const SIMULATED_MARK = "Simulated data";

/** The levels that have findings, each with its own. */
export function byLevel(findings: readonly Finding[]): { level: string; name: string; findings: Finding[] }[] {
  return Object.entries(LEVEL_NAMES)
    .map(([level, name]) => ({ level, name, findings: findings.filter((finding) => finding.level === level) }))
    .filter((group) => group.findings.length > 0);
}
