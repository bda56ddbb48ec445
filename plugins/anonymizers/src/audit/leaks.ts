import { type Analysis, defineAnalyzer, type Finding } from "@delibera/core";
import { groupBy, sum } from "@delibera/stats";
import { Audit, type Leak } from "./audit.js";
import type { Leaked } from "./inspect-run.js";

const WHAT: Record<Leaked, string> = {
  identity: "a model's name",
  role: "a role label",
  text: "free text",
  self: "which answer was the agent's own",
  order: "the senders' fixed order",
  message: "a message that was to be withheld",
  original: "what an intervention was to drop or replace",
  private: "another agent's private information",
};

const PROMISERS: Partial<Record<Leaked, string>> = { original: "interventions", private: "private channels" };

function failures(leaks: readonly Leak[]): Finding[] {
  return [...groupBy(leaks, ({ condition }) => condition)].map(([condition, rows]) => {
    const what = [...new Set(rows.map(({ leaked, channel }) => `${WHAT[leaked]} on ${channel}`))].join("; ");
    const [{ recipient, example, item }] = rows;
    const count = sum(rows.map((row) => row.count));
    return {
      level: "failure",
      text:
        `LEAK in ${condition}: prompts showed what its ${PROMISERS[rows[0].leaked] ?? "anonymizers"} promise to hide, ${count} times (${what}). ` +
        `On item ${item}, ${recipient} was shown "${example}". This condition does not test what it claims to.`,
      table: "leaks",
    };
  });
}

function report({ exposures, leaks, guardedPrompts, guards }: Audit): Analysis {
  const rows = [...leaks.values()];
  const clean: Finding = {
    level: "note",
    text: `The leak audit found no leak in the ${guardedPrompts} prompts of the conditions with ${[...guards].sort().join(" or ")}.`,
    table: "exposure",
    role: "check",
  };
  const exposure = {
    name: "exposure",
    title: "Which identities reached whom",
    note: "Read from the prompts as sent. The last two columns count the messages that gave the true name away.",
    columns: { identity: { label: "sender's true name" }, promised: { label: "meant to be hidden" } },
    rows: exposures,
  };
  const brief = ["condition", "channel", "recipient", "leaked", "count"];
  return {
    tables: [
      ...(exposures.length > 0 ? [exposure] : []),
      ...(guardedPrompts > 0
        ? [{ name: "leaks", title: "Leaks", columns: { leaked: { values: WHAT } }, main: rows.length > 0, brief, rows }]
        : []),
    ],
    findings: rows.length === 0 && guardedPrompts > 0 ? [clean] : failures(rows),
    terms: { leak: "A leak is anything in a prompt that its condition should have hidden, such as a model's name." },
  };
}

export const leaks = defineAnalyzer({
  name: "leaks",
  traits: { isAudit: true },
  description: "Reads the prompts that were sent, and holds each channel to what its anonymizers promise",
  create: () => ({ needs: ["prompts"], analyze: (data) => report(new Audit(data)) }),
});
