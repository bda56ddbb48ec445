// Follows a page of the manual as a reader would: saves its files, types its commands and compares what they print.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { BIN, cleanEnv, ROOT, scratch } from "./cli.js";

type Block = { language: string; body: string; lead: string; mark: string };

export type PageOptions = {
  /** The text of one `##` heading. The default is the whole page. */
  section?: string;
  /** Where the reader begins. The default is an empty project in which Delibera is installed. */
  folder?: string;
  env?: Record<string, string>;
  /** Folders to put first on PATH. */
  path?: string[];
};

/** The `##` sections of a page, by heading. */
export function sectionsOf(page: string): Map<string, string> {
  const parts = readFileSync(resolve(ROOT, page), "utf8").split(/^## (.*)\n/m);
  return new Map(parts.flatMap((part, at) => (at % 2 === 1 ? [[part, parts[at + 1]] as const] : [])));
}

/** Each code block, with the prose since the block before, and the comment just above it. */
function blocksOf(text: string): Block[] {
  const found = text.matchAll(/([\s\S]*?)(?:^<!-- (.*) -->\n)?^```(\w*)\n([\s\S]*?)^```$/gm);
  return Array.from(found, ([, lead, mark = "", language, body]) => ({ language, body, lead: lead.trim(), mark }));
}

function projectWithDelibera(): string {
  const folder = scratch({ "package.json": '{ "type": "module" }' });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/delibera"));
  symlinkSync(BIN, join(folder, "node_modules/.bin/delibera"));
  return folder;
}

/** Line breaks and runs of spaces do not count, since the terminal wraps and aligns. */
function checkPrinted({ body, mark }: Block, command: string, printed: string): void {
  const plain = (text: string): string => {
    const spaced = text.replace(/\s+/g, " ").trim();
    return mark === "numbers vary" ? spaced.replace(/[-−]?\d+([.,]\d+)*/g, "0") : spaced;
  };
  let rest = plain(printed);
  for (const piece of body.split("…").map(plain)) {
    const at = rest.indexOf(piece);
    if (at < 0) throw new Error(`The page shows\n${piece}\n\nbut\n${command}\nprinted\n${printed}`);
    rest = rest.slice(at + piece.length);
  }
}

/**
 * A block whose lead-in ends with "as `NAME`:" is saved under that name. An `sh` block is run, and must succeed. A `text`
 * block is what the last `sh` block printed, with … for what is left out. Any other block needs `<!-- not run: WHY -->`,
 * which exempts those too.
 */
export async function followPage(page: string, options: PageOptions = {}) {
  const { section, folder = projectWithDelibera(), env, path = [] } = options;
  const text = section ? sectionsOf(page).get(section) : readFileSync(resolve(ROOT, page), "utf8");
  // Carries `cd` and `export` from one block to the next.
  const state = join(scratch({ state: "" }), "state");
  const PATH = [...path, join(folder, "node_modules/.bin"), dirname(process.execPath), process.env.PATH];
  const settings = { cwd: folder, env: cleanEnv({ ...env, PATH: PATH.join(delimiter), NO_COLOR: "1" }) };
  const steps: { command: string; printed: string }[] = [];
  let cwd = folder;

  for (const block of blocksOf(text ?? "").filter(({ mark }) => !mark.startsWith("not run: "))) {
    const name = /\bas\s`([^`]+)`:$/.exec(block.lead)?.[1];
    const last = steps.at(-1);
    if (name) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), block.body);
    } else if (block.language === "sh") {
      const script = `exec 2>&1; . "$0"; set -eo pipefail\n${block.body}\nexport -p > "$0"; printf %s "$PWD" > "$0.cwd"`;
      const { stdout } = await promisify(execFile)("bash", ["-c", script, state], { ...settings, cwd }).catch((error) =>
        Promise.reject(new Error(`${block.body}\nexited with ${error.code}:\n${error.stdout}`)),
      );
      steps.push({ command: block.body, printed: stdout });
      cwd = readFileSync(`${state}.cwd`, "utf8");
    } else if (block.language === "text" && last) checkPrinted(block, last.command, last.printed);
    else throw new Error(`${page} has a block that is neither saved, run nor compared:\n${block.body}`);
  }
  if (steps.length === 0) throw new Error(`${page} has no command to run${section ? ` under "${section}"` : ""}.`);
  return { folder: cwd, steps };
}
