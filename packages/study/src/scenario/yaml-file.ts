import { InputError, messageOf, type SettingPath } from "@delibera/core";
import { isScalar, isSeq, isMap as isYamlMap, LineCounter, type Node, parse, parseDocument } from "yaml";
import { readText } from "../files/read-text.js";
import { isMap, type Settings } from "./patch.js";

export interface YamlFile {
  path: string;
  settings: Settings;
  /** The line of the deepest key on `path` that the file has, and how deep that is. */
  find(path: SettingPath): { line: number; depth: number };
}

export function readYaml(path: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(path), { lineCounter, merge: true, prettyErrors: false });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const [syntaxError] = document.errors;
  if (syntaxError)
    throw new InputError(`${path}:${lineAt(syntaxError.pos[0])}: this is not valid YAML. ${syntaxError.message}.`);
  let settings: unknown;
  try {
    settings = document.toJS();
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
  if (!isMap(settings))
    throw new InputError(`${path}:1: expected a scenario: a map with \`items\`, \`task\` and \`agents\`.`);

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
  return { path, settings, find };
}

/** Reads `path=value` as typed after `--set`. The value is YAML. */
export function parseAssignment(assignment: string): [path: string, value: unknown] {
  const match = /^([^=]+)=(.*)$/s.exec(assignment);
  if (!match) throw new InputError(`--set ${assignment}: expected path=value, such as rounds=3.`);
  try {
    return [match[1].trim(), parse(match[2], { prettyErrors: false })];
  } catch (error) {
    throw new InputError(`--set ${assignment}: the value is not valid YAML; put text in quotes. ${messageOf(error)}.`);
  }
}
