import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** Users may import whatever these export. */
const PUBLIC_FILES = ["packages/delibera/src/index.ts", "packages/delibera/src/plugin-api.ts"];
const DECLARED = /^export (?:async |abstract )?(const|let|function\*?|class|interface|type) (\w+)/gm;
const LISTED = /^(import|export) (?:type )?(?:\w+, )?(\{[^}]*\}|\*)(?: as \w+)?(?: from "([^"]+)")?;/gm;
const IMPORTED_LATER = /\bimport\("([^"]+)"\)/g;

/** One name in the braces of an import or export, or a star. */
interface Listed {
  isExport: boolean;
  from?: string;
  name: string;
  alias: string;
}

interface Module {
  source: string;
  listed: Listed[];
  exports: string[];
}

export function fileNamed(specifier: string, importer: string): string {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(importer), specifier).replace(/\.js$/, ".ts");
  const folder = specifier.replace("@delibera/", "");
  return `${existsSync(`plugins/${folder}`) ? "plugins" : "packages"}/${folder}/src/index.ts`;
}

function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return ["node_modules", "fixtures"].includes(entry.name) ? [] : filesUnder(path);
    return /(?<!\.d)\.ts$/.test(path) ? path : [];
  });
}

function readModule(file: string): Module {
  const source = readFileSync(file, "utf8");
  const listed = Array.from(source.matchAll(LISTED)).flatMap(([, keyword, list, specifier]) =>
    Array.from(list.matchAll(/(?:type )?(\w+|\*)(?: as (\w+))?/g), ([, name, alias = name]) => ({
      isExport: keyword === "export",
      from: specifier && fileNamed(specifier, file),
      name,
      alias,
    })),
  );
  const passedOn = listed.filter(({ isExport, name }) => isExport && name !== "*").map(({ alias }) => alias);
  return { source, listed, exports: [...Array.from(source.matchAll(DECLARED), ([, , name]) => name), ...passedOn] };
}

/** The exports that the given files reach, each as `FILE NAME`. A star stands for all that a file exports. */
function exportsReached(modules: Map<string, Module>, importers: string[]): Set<string> {
  const reached = new Set<string>();
  const reach = (file: string | undefined, wanted: string): void => {
    const module = file && modules.get(file);
    if (!module || reached.has(`${file} ${wanted}`)) return;
    reached.add(`${file} ${wanted}`);
    if (wanted === "*") for (const name of module.exports) reach(file, name);
    for (const { isExport, from, name, alias } of module.listed)
      if (isExport && (name === "*" || alias === wanted)) reach(from, name === "*" ? wanted : name);
  };
  for (const file of PUBLIC_FILES) reach(file, "*");
  for (const file of importers) {
    const { source, listed } = modules.get(file) as Module;
    for (const { isExport, from, name } of listed) if (!isExport) reach(from, name);
    // What `import()` gives is not listed, so any word of the file may name a part of it.
    for (const [, specifier] of source.matchAll(IMPORTED_LATER))
      for (const word of new Set(source.match(/\w+/g))) reach(fileNamed(specifier, file), word);
  }
  return reached;
}

/**
 * An export of the product must be public, or imported outside the tests. If its own file uses it, it may also be
 * exported for a test, or as a type that names a part of a signature.
 */
export function unusedExports(): string[] {
  const files = ["packages", "plugins", "benchmarks", "scripts", "test"].flatMap(filesUnder);
  const modules = new Map(files.map((file) => [file, readModule(file)]));
  const programs = files.filter((file) => !/^test\/|\.test\.ts$/.test(file));
  const used = exportsReached(modules, programs);
  const tested = exportsReached(modules, files);
  return programs
    .filter((file) => /^(packages|plugins)\/[^/]+\/src\//.test(file))
    .flatMap((file) => {
      const { source, exports } = modules.get(file) as Module;
      const code = source.replace(/^\s*(?:\/?\*|\/\/).*/gm, "");
      return exports.flatMap((name) => {
        if (used.has(`${file} ${name}`)) return [];
        const isUsedWithin = code.split(new RegExp(`(?<!\\w\\.)\\b${name}\\b`)).length > 2;
        const isTested = tested.has(`${file} ${name}`);
        const kind = Array.from(source.matchAll(DECLARED)).find(([, , declared]) => declared === name)?.[1];
        // A name that is only passed on is judged where it is declared.
        if (kind ? isUsedWithin && (isTested || kind === "interface" || kind === "type") : isTested) return [];
        return `${file} exports ${name}, which ${isTested ? "only tests use" : "nothing imports"}.`;
      });
    });
}
