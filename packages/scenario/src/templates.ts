import { type Agent, agentView, checkTemplate, fillTemplate, InputError } from "@delibera/core";
import type { ScenarioFiles } from "./scenario-files.js";

export const TEMPLATE_FILE = /^[^\n]*\.(md|txt)$/i;
/** One word with a slash or an ending in it. Taken as text, it would be the model's whole prompt. */
const OTHER_PATH = /^(?!\{\{[^}]*\}\}$|.*\\[a-z]+\{)(\S*[/\\]\S*|[\w-]+\.\w+)$/;

/** A prompt or a template, given as text or as a file whose name may hold `{{agent.id}}`. */
export function loadTemplate(
  pathOrText: string,
  known: readonly string[],
  files: ScenarioFiles,
  agent?: Agent,
): string {
  let text = pathOrText;
  if (TEMPLATE_FILE.test(pathOrText)) {
    const view = agent && agentView(agent);
    checkTemplate(
      pathOrText,
      Object.keys(view ?? {}).map((name) => `agent.${name}`),
    );
    const path = fillTemplate(pathOrText, { agent: view });
    text = files.text(path, pathOrText).trim();
    if (!text) throw new InputError(`${path} is empty. Write the prompt in it, or remove this setting.`);
  } else if (OTHER_PATH.test(pathOrText) && !/\{\{[#^/]/.test(pathOrText)) {
    throw new InputError(
      `"${pathOrText}" looks like a path, and would be sent as text. A prompt's file ends in .md or .txt.`,
    );
  }
  if (text.includes("\0")) throw new InputError("a template may not hold a NUL character.");
  checkTemplate(text, known);
  for (const [, name] of text.matchAll(/(?<![{^_]|\\[a-zA-Z]+)\{([\w.-]+)\}(?!\})/g)) {
    if (known.includes(name)) throw new InputError(`{${name}} would be sent as it stands. Write {{${name}}}.`);
  }
  return text;
}
