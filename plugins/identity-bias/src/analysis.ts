import {
  type Analysis,
  type Condition,
  type Contrasts,
  checkContrasts,
  contrastsLeftOut,
  type Finding,
  type Item,
  type StudyData,
} from "@delibera/core";
import { checkAttributes, observedAttributes, plannedAttributes } from "./attributes.js";
import { type Contrast, contrastsOf, type Evidence } from "./comparison.js";
import { observe, type SignalReader } from "./observation.js";
import type { SharedOptions } from "./options.js";
import type { Treatment } from "./treatments.js";
import { columnsOf, TERMS } from "./words.js";

/** Without the items, only the analysis itself can tell whether an attribute exists. */
export function checkShared(options: SharedOptions, conditions: readonly Condition[], items?: readonly Item[]): void {
  checkContrasts(conditions, options.contrasts ?? {});
  if (items) checkAttributes(options.by?.flat() ?? [], plannedAttributes(conditions, items), ["by"]);
}

/** What sets one analyzer apart from the other. */
export interface Method {
  read: SignalReader;
  defaultContrasts: Contrasts;
  isInAnswerUnits: boolean;
  /** The words for contrasts whose arms do not show what sets them apart. */
  treatments?: Record<string, Treatment>;
}

export interface Reading {
  evidence: Evidence;
  contrasts: Contrast[];
  /** Says which of the contrasts that were asked for are missing. */
  leftOut: Finding[];
}

/** Lists the conditions in no contrast, so that a level with a non-standard name is noticed. */
function uncompared(conditions: readonly Condition[], contrasts: readonly Contrast[], standard: Contrasts): Finding[] {
  const compared = new Set(contrasts.flatMap(({ weights }) => weights.map(([{ name }]) => name)));
  const others = conditions.map(({ name }) => name).filter((name) => !compared.has(name));
  if (conditions.length < 2 || others.length === 0) return [];
  const levels = [...new Set(Object.values(standard).flat())].join(", ");
  const text =
    `No contrast covers ${compared.size > 0 ? others.join(", ") : "these conditions"}. ` +
    `The standard ones compare the levels ${levels}; the analyzer's \`contrasts\` option names others.`;
  return [{ level: "note", text, ...(compared.size === 0 && { role: "detail" as const }) }];
}

/** Reads the data and forms the contrasts. Of the default ones, those that the data lack are passed over. */
export function readStudy(data: StudyData, method: Method, options: SharedOptions): Reading {
  const { conditions, items } = data;
  const { read, defaultContrasts, isInAnswerUnits } = method;
  const { observations, scales } = observe(data, read, options.revisions);
  const known = [...plannedAttributes(conditions, items), ...observedAttributes(observations)];
  checkAttributes(options.by?.flat() ?? [], known, ["by"]);
  const evidence = { data, observations, scales: isInAnswerUnits ? scales : undefined };
  const contrasts = contrastsOf(evidence, options.contrasts ?? defaultContrasts, method.treatments);
  const leftOut = options.contrasts
    ? contrastsLeftOut(conditions, options.contrasts)
    : uncompared(conditions, contrasts, defaultContrasts);
  return { evidence, contrasts, leftOut };
}

/** Joins the parts. An empty table is dropped, unless it is a main one, which readers may count on. */
export function joined({ contrasts, leftOut }: Reading, parts: readonly Partial<Analysis>[]): Analysis {
  const tables = parts.flatMap((part) => part.tables ?? []).filter(({ rows, main }) => main || rows.length > 0);
  return {
    tables: tables.map((table) => ({
      ...table,
      columns: { ...columnsOf(contrasts, "adjusted" in (table.rows[0] ?? {})), ...table.columns },
    })),
    figures: parts.flatMap((part) => part.figures ?? []).filter(({ marks }) => marks[0].data.length > 0),
    questions: parts.flatMap((part) => part.questions ?? []),
    terms: Object.assign({}, TERMS, ...parts.map(({ terms }) => terms)),
    methods: parts.flatMap(({ methods }) => methods ?? []).join(" "),
    findings: [...parts.flatMap((part) => part.findings ?? []), ...leftOut],
    tests: parts.flatMap((part) => part.tests ?? []),
  };
}
