import { defineAnalyzer, type Row, type Table } from "@delibera/core";
import { formatCount, listInWords, sum } from "@delibera/stats";
import { findingsOf, pendingOf } from "./findings.js";
import { type Tally, tallyOf } from "./tally.js";

/** Printed only when some condition has one. */
const RARE_COLUMNS = ["partial", "skipped", "pending"];

const STATUSES = {
  valid: "with every answer valid",
  partial: "with some answers lost",
  failed: "failed",
  skipped: "skipped",
};

function summaryOf(conditions: Tally["conditions"]): string {
  const counts = Object.entries(STATUSES).map(([status, words]) => ({
    words,
    count: sum(conditions.map(({ runs }) => runs[status as keyof typeof STATUSES])),
  }));
  const [finished, planned] = [
    counts.map(({ count }) => count),
    conditions.map(({ condition }) => condition.planned),
  ].map((all) => sum(all));
  const parts = counts.flatMap(({ words, count }) =>
    count > 0 ? `${count === finished ? "all" : formatCount(count)} ${words}` : [],
  );
  const models = listInWords([...new Set(conditions.flatMap((tally) => [...tally.models]))]);
  return `Deliberations finished: ${formatCount(finished)} of ${formatCount(planned)}${finished > 0 ? `, ${listInWords(parts)}` : ""}.${models && ` Answered by ${models}.`}`;
}

function deliberations({ conditions }: Tally): Table {
  const rows = conditions.map(
    (tally): Row => ({
      condition: tally.condition.name,
      models: [...tally.models].join(", "),
      planned: tally.condition.planned,
      ...tally.runs,
      pending: pendingOf(tally),
      sameAs: tally.condition.sameAs ?? null,
    }),
  );
  const shown = (column: string): boolean => rows.some((row) => row[column]);
  const rare = RARE_COLUMNS.filter(shown);
  return {
    name: "counts",
    title: "Deliberations",
    summary: summaryOf(conditions),
    note:
      rare.includes("partial") || rare.includes("skipped")
        ? "Partial: some turns failed and the rest went on. Skipped: a gate turned the item away."
        : undefined,
    main: true,
    brief: ["condition", "planned", "valid", "failed", ...rare, ...["models"].filter(shown)],
    rows,
  };
}

const TERMS = {
  ungrounded: "An ungrounded answer rests on what the model remembers, and on no web search.",
  fallback: "A fallback is a model that answers when the one asked for cannot.",
};

function turns({ conditions }: Tally): Table {
  const rows = conditions
    .map(({ condition, turns }) => ({ condition: condition.name, ...turns }))
    .filter(({ turns }) => turns > 0);
  return {
    name: "turns",
    title: "Turns by outcome",
    note: "A turn that is not valid is left out of every statistic, never scored.",
    main: rows.some(({ turns, valid }) => valid < turns),
    rows,
  };
}

export const counts = defineAnalyzer({
  name: "counts",
  traits: {
    isAudit: true,
    columns: {
      reasks: { label: "asked again" },
      call: { label: "key of the call" },
      kind: { values: { unsearched: "no web search", probe: "failed probe" } },
    },
  },
  description: "Planned, valid and failed deliberations and turns per condition, and what went wrong",
  create: () => ({
    needs: ["outcomes"],
    analyze(data) {
      const tally = tallyOf(data);
      const incidents = tally.conditions.flatMap(({ condition, incidents }) =>
        Array.from(incidents.values(), (incident) => ({ condition: condition.name, ...incident })),
      );
      const fallbacks = tally.fallbacks.map(({ reply, key, ...place }) => ({
        ...place,
        model: reply.model,
        cause: reply.fallback?.reason ?? null,
        call: key,
      }));
      const details: Table[] = [
        turns(tally),
        tally.tools.table,
        { name: "incidents", title: "Failed turns, fallbacks, ungrounded answers and notes", rows: incidents },
        {
          name: "fallbacks",
          title: "Calls that a fallback answered",
          note: "A shared call is listed under the first condition that used it.",
          rows: fallbacks,
        },
      ];
      return {
        tables: [deliberations(tally), ...details.filter(({ rows }) => rows.length > 0)],
        findings: [...findingsOf(tally, data.simulated), ...tally.tools.findings],
        terms: TERMS,
      };
    },
  }),
});
