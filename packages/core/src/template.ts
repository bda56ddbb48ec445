import Mustache from "mustache";
import type { Agent } from "./contracts/agent.js";
import type { Item } from "./contracts/task.js";
import { InputError, messageOf, suggest } from "./errors.js";

/** Stands for a brace that is text. */
const BRACE = "&brace";
const OWN_NAME = String.raw`\s*(?:(?:item|agent|channels)\.|(?:round|revising|inbox|\.)\s*\}\})`;
/** Inside the word that a LaTeX command or a script mark begins. */
const IN_LATEX = String.raw`(?<=(?:\\[a-z]+|[\^_])(?:\{\S{0,200})?)`;
/** A brace before another opens a tag, unless it is LaTeX's or no name follows. A mistyped name is so still refused. */
const TEXT_BRACE = new RegExp(
  [
    String.raw`${IN_LATEX}\{(?=\{)(?!\{(?:[#^/&!]|${OWN_NAME}))`,
    String.raw`(?<!\{)\{(?=\{)(?!\{\{?(?:\s*[#^/&!>]|${OWN_NAME}|\s*\p{L}[\p{L}\p{N}_. -]*(?:\}\}|\}?$)))`,
  ].join("|"),
  "gimu",
);

/** Stands for a dot in a column's name, which Mustache would take for a step into an object, and leave blank. */
const DOT = "\u2024";

const prepared = new Map<string, string>();

/** Columns are read in lower case, so a template may write `{{item.decoyReason}}` as its file does. */
function prepare(template: string): string {
  let text = prepared.get(template);
  if (text !== undefined) return text;
  text = template.replace(/\{\{[#^/&{]?\s*(?:item|agent)\.[^}]+/g, (tag) => tag.toLowerCase());
  // A template that sets its own delimiters has no tags in braces.
  if (!text.includes("{{=")) text = text.replace(TEXT_BRACE, `{{&${BRACE}}}`);
  text = text.replace(/(?<=\{\{[#^/&{]?\s*(?:item|agent)\.)[^}]+/g, (name) => name.replaceAll(".", DOT));
  prepared.set(template, text);
  return text;
}

function withoutDots(columns: unknown): object {
  return Object.fromEntries(Object.entries(Object(columns)).map(([name, cell]) => [name.replaceAll(".", DOT), cell]));
}

/** Renders Mustache with no HTML escaping: prompts are plain text. */
export function fillTemplate(template: string, view: object): string {
  const text = prepare(template);
  const { item, agent } = Object(view);
  const dotted = text.includes(DOT) && { item: withoutDots(item), agent: withoutDots(agent) };
  return Mustache.render(text, { ...view, ...dotted, [BRACE]: "{" }, undefined, { escape: String });
}

const OWN_TAG = /\{\{[#^&{]?\s*(?:(?:item|agent|channels)\.|(?:round|revising|inbox)\s*\}\})/i;

/** Whether a persona uses a variable. One that does not stays plain text, whatever braces it holds. */
export function isTemplate(text: string): boolean {
  return OWN_TAG.test(text);
}

/** An item as templates see it, under `item`. */
export function itemView({ fields, ...own }: Item): Record<string, string> {
  const view: Item["fields"] = { ...fields, ...own };
  for (const name in view) if (Array.isArray(view[name])) view[name] = view[name].join(", ");
  return view as Record<string, string>;
}

/** An agent as templates see it, under `agent`. */
export function agentView({ id, role, group, attributes }: Agent): Record<string, string> {
  return { id, role, group, ...attributes };
}

/** The `item.…` variables that at least one of the items has. */
export function itemVariables(items: readonly Item[]): string[] {
  const names = new Set<string>();
  for (const item of items) {
    for (const name in item.fields) names.add(name);
    for (const name in item) if (name !== "fields") names.add(name);
  }
  return [...names].map((name) => `item.${name}`);
}

function variablesIn(tokens: Mustache.TemplateSpans): string[] {
  return tokens.flatMap(([type, name, , , children]) => {
    if (type === "text" || type === "!" || type === "=" || name === BRACE) return [];
    return [
      name.replaceAll(DOT, "."),
      ...(Array.isArray(children) ? variablesIn(children as Mustache.TemplateSpans) : []),
    ];
  });
}

/** Returns the variables that a template uses. It refuses unknown ones, which Mustache would leave blank. */
export function checkTemplate(template: string, known: readonly string[]): string[] {
  let used: string[];
  try {
    used = variablesIn(Mustache.parse(prepare(template)));
  } catch (error) {
    throw new InputError(`the template cannot be read: ${messageOf(error)}.`);
  }
  const unknown = used.find((name) => name !== "." && !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`the template uses {{${unknown}}}, which is unknown. ${suggest(unknown, known)}`);
  return used;
}
