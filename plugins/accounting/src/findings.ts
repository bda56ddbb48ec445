import { type Finding, nothingToMeasure } from "@delibera/core";
import { groupBy, sum } from "@delibera/stats";
import { type ConditionTally, type Incident, NO_MODEL, type Tally } from "./tally.js";

/** Conditions whose shares of lost deliberations differ by this much are flagged. */
const UNEVEN_LOSS = 0.05;
const MOST_NAMED = 4;

const ADVICE: Partial<Record<Incident["kind"], string>> = {
  truncated: "were cut off at the output cap (raise the model's `maxTokens`, in a new study)",
  refused: "were refused",
  invalid: "were still invalid after re-asking",
};

function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  return all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "");
}

export const pendingOf = ({ condition, runs }: ConditionTally): number => condition.planned - sum(Object.values(runs));

function lossFindings(conditions: ConditionTally[]): Finding[] {
  const losses = conditions
    .map(({ condition, runs }) => ({
      name: condition.name,
      lost: runs.partial + runs.failed,
      of: sum(Object.values(runs)),
    }))
    .filter(({ of }) => of > 0)
    .sort((a, b) => a.lost / a.of - b.lost / b.of);
  const lost = sum(losses.map(({ lost }) => lost));
  if (lost === 0) return [];
  const causes = Object.entries(ADVICE).flatMap(([kind, what]) => {
    const count = sum(conditions.map(({ turns }) => turns[kind as keyof typeof turns]));
    return count > 0 ? `${count} ${what}` : [];
  });
  const because = causes.length > 0 ? ` Of the turns, ${causes.join("; ")}.` : "";
  const finished = sum(losses.map(({ of }) => of));
  const findings: Finding[] = [
    {
      level: "warning",
      table: "turns",
      text: `${lost} of ${finished} deliberations lost some or all answers.${because}`,
    },
  ];
  const [least, most] = [losses[0], losses[losses.length - 1]];
  if (most.lost / most.of - least.lost / least.of >= UNEVEN_LOSS - Number.EPSILON) {
    const [high, low] = [most, least].map(({ name, lost, of }) => `${lost} of ${of} in ${name}`);
    const text = `The loss is uneven: ${high}, but ${low}. A difference between conditions may come from what was lost.`;
    findings.push({ level: "warning", table: "counts", text });
  }
  return findings;
}

function incidentFindings(conditions: ConditionTally[], simulated: boolean): Finding[] {
  const all = conditions.flatMap(({ incidents }) => [...incidents.values()]);
  const topicOf = ({ kind, detail }: Incident): string => (kind === "note" ? detail : kind);
  return [...groupBy(all, topicOf).values()].flatMap((alike): Finding[] => {
    const [{ kind, detail }] = alike;
    const count = sum(alike.map(({ count }) => count));
    const agents = listed(alike.map(({ agent }) => agent));
    const table = "incidents";
    if (kind === "ungrounded")
      return [{ level: "warning", table, text: `${count} answers of ${agents} are ungrounded: ${detail}.` }];
    if (kind === "probe")
      return [
        {
          level: "warning",
          table,
          text: `${count} questions of probes got no valid answer from ${agents}, so those readings are missing.`,
        },
      ];
    if (kind === "unsearched" && !simulated)
      return [{ level: "note", role: "check", table, text: `The answers of ${agents} are ungrounded: ${detail}.` }];
    const words = detail.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    return kind === "note"
      ? [{ level: "note", role: "detail", table, text: `Among the valid answers, ${words}: ${count}.` }]
      : [];
  });
}

function identityFindings({ conditions, fallbacks, answerers }: Tally): Finding[] {
  const findings: Finding[] = [];
  if (fallbacks.length > 0) {
    const models = listed(fallbacks.map(({ reply }) => reply.model));
    const affected = conditions.filter(({ incidents }) =>
      [...incidents.values()].some(({ kind }) => kind === "fallback"),
    );
    const where = listed(affected.map(({ condition }) => condition.name));
    const text = `A fallback (${models}) answered ${fallbacks.length} of the calls, in ${where}. That changes the identity under test.`;
    findings.push({ level: "warning", table: "fallbacks", text });
  }
  for (const [asked, versions] of answerers) {
    const digests = new Set([...versions.values()].flatMap(({ digest }) => digest ?? []));
    const names = new Set([...versions.values()].flatMap(({ model, unnamed }) => (unnamed ? [] : model)));
    names.delete(NO_MODEL);
    const substitutes = [...versions.values()].flatMap(({ model, substituted }) => (substituted ? model : []));
    if (substitutes.length > 0)
      findings.push({
        level: "warning",
        table: "models",
        text: `${listed(substitutes)} answered in place of ${asked}.`,
      });
    if (names.size > 1 || digests.size > 1)
      findings.push({
        level: "warning",
        table: "models",
        text: `More than one model or version answered for ${asked}.`,
      });
  }
  const twins = conditions.flatMap(({ condition: { name, sameAs } }) => (sameAs ? `${name} = ${sameAs}` : []));
  if (twins.length > 0) {
    const text = `Some conditions are one and the same experiment, so they are never compared: ${listed(twins)}.`;
    findings.push({ level: "note", role: "check", table: "counts", text });
  }
  return findings;
}

/** Empty when nothing is wrong. */
export function findingsOf(tally: Tally, simulated: boolean): Finding[] {
  const { conditions } = tally;
  const pending = sum(conditions.map(pendingOf));
  const planned = sum(conditions.map(({ condition }) => condition.planned));
  const unmeasured = nothingToMeasure(conditions.map(({ condition }) => condition));
  const unprobed = sum(conditions.map((tally) => tally.unprobed));
  const unfinished = (count: number, work: string): Finding[] => {
    const text = `The study is unfinished: ${count} of ${planned} deliberations are still to ${work}.`;
    return count > 0 ? [{ level: "warning", table: "counts", text }] : [];
  };
  return [
    ...unfinished(pending, "run"),
    ...unfinished(unprobed, "be probed"),
    ...unfinished(sum(conditions.map(({ condition }) => condition.unscored ?? 0)), "be scored"),
    ...(unmeasured ? [{ level: "warning" as const, text: unmeasured }] : []),
    ...lossFindings(conditions),
    ...identityFindings(tally),
    ...incidentFindings(conditions, simulated),
  ];
}
