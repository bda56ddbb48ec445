import { relative } from "node:path";
import { InputError, messageOf, type SettingPath } from "@delibera/core";
import { checkShape, isRecord, LIMITS, readData } from "@delibera/files";
import { formatCount } from "@delibera/stats";
import { type Document, isScalar, isSeq, isMap as isYamlMap, LineCounter, type Node, parseDocument } from "yaml";
import type { Settings } from "./patch.js";
import { findSlip, keepItemsAsTyped } from "./yaml-slips.js";

export interface YamlFile {
  /** As messages show it. */
  name: string;
  settings: Settings;
  /** The line of the deepest key on `path` that the file has, and how deep that is. */
  find(path: SettingPath): { line: number; depth: number };
}

const QUOTE = 'Put text in quotes if it holds ": ", a bracket or a brace, or starts with a sign such as * or @.';
const ADVICE: Record<string, string> = {
  DUPLICATE_KEY: "This key is given twice. Keep one.",
  TAB_AS_INDENT: "It is indented with a tab. Use spaces.",
  MULTIPLE_DOCS: "A file holds one scenario. Remove this line.",
  TAG_RESOLVE_FAILED: "Tags are not supported. Put the text in quotes, or use `extends` to build on another file.",
  RESOURCE_EXHAUSTION: `It has more than ${LIMITS.nesting} levels of nesting.`,
};

/** `placeOf` begins the message about a fault at an offset, or in the text as a whole. */
function parseYaml(text: string, placeOf: (offset?: number) => string, lineCounter?: LineCounter): [unknown, Document] {
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: "error" });
  const [fault] = [...document.errors, ...document.warnings];
  const lineAt = (offset: number): string =>
    text
      .slice(text.lastIndexOf("\n", offset - 1) + 1)
      .split("\n", 1)[0]
      .trim();
  if (fault) {
    const [offset] = fault.pos;
    const line = lineAt(offset);
    const advice = line.includes("\u00a0")
      ? "It holds a no-break space, as text from a web page may. Type a plain one."
      : (ADVICE[fault.code] ?? `${fault.message}. Check the indentation. ${QUOTE}`);
    throw new InputError(`${placeOf(offset)}: not valid YAML${line && ` at \`${line.slice(0, 60)}\``}. ${advice}`);
  }
  const slip = findSlip(document, text);
  if (slip) throw new InputError(`${placeOf(slip.offset)}: at \`${lineAt(slip.offset).slice(0, 60)}\`: ${slip.advice}`);
  keepItemsAsTyped(document);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: LIMITS.aliases });
  } catch (error) {
    const alias = /^Unresolved alias.*: (.*)/.exec(messageOf(error))?.[1];
    if (alias)
      throw new InputError(`${placeOf(text.indexOf(`*${alias}`))}: no anchor &${alias} comes before this. ${QUOTE}`);
    const isBomb = /alias count/.test(messageOf(error));
    const limit = `its aliases stand for more than ${formatCount(LIMITS.aliases)} copies, which is the limit`;
    throw new InputError(`${placeOf()}: ${isBomb ? limit : messageOf(error)}.`);
  }
  checkShape(value, `${placeOf()}: it has`);
  return [value, document];
}

export function readYaml(path: string): YamlFile {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const name = relative(".", path).startsWith("..") ? path : relative(".", path);
  const placeOf = (offset?: number): string => (offset === undefined ? name : `${name}:${lineAt(offset)}`);
  const [settings, document] = parseYaml(readData(path, "scenarioBytes"), placeOf, lineCounter);
  if (!isRecord(settings))
    throw new InputError(`${name}:1: expected a scenario: a map with \`items\`, \`task\` and \`agents\`.`);

  const find = (keys: SettingPath): { line: number; depth: number } => {
    let node: unknown = document.contents;
    let found = { line: 1, depth: 0 };
    for (const key of keys) {
      const pair = isYamlMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
        : undefined;
      const marker = pair?.key ?? (isSeq(node) ? node.items[Number(key)] : undefined);
      if (!marker) break;
      found = { line: lineAt((marker as Node).range?.[0]), depth: found.depth + 1 };
      node = pair ? pair.value : marker;
    }
    return found;
  };
  return { name, settings, find };
}

/** A flag's value, as YAML. */
export const parseFlag = (flag: string, text: string): unknown => parseYaml(text, () => flag)[0];

/** Reads `path=value` as typed after `--set`. The value is YAML. */
export function parseAssignment(assignment: string): [path: string, value: unknown] {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (!text?.trim())
    throw new InputError(
      `--set ${assignment}: expected path=value, such as rounds=3. The value null removes a setting.`,
    );
  return [path.trim(), parseFlag(`--set ${path}`, text)];
}
