// Checks the workspace's architecture: `tsx scripts/check-imports.ts [ROOT]`. Prints each fault, and exits with 1.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { build, type OnResolveArgs, type OnResolveResult } from "esbuild";
import { sourceFiles } from "./source-files.mjs";
import { fileNamed, unusedExports } from "./unused-exports.js";

interface Module {
  file: string;
  /** Such as `packages/core`. */
  workspace: string;
  source: string;
  /** Compiled, so without comments and types. */
  code: string;
  /** Those of types too. */
  imports: string[];
}

interface Manifest {
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const HOST = "packages/delibera";
const CONTAINER_FILE = `${HOST}/src/host.ts`;
const PLUGIN_API = `${HOST}/src/plugin-api.ts`;
const PURE_WORKSPACES = ["packages/core", "packages/stats"];
const PURE_NODE_MODULES = ["node:crypto", "node:util", "node:buffer"];
const IO_GLOBALS = /(?<![\w.])(?:(?:process|console)\.\w+|fetch(?=\())/;
const TYPE_IMPORT = /^(?:import|export) type [^;=]*?from "([^"]+)"|\bimport\("([^"]+)"\)\.[A-Z]/gm;
const WORKSPACE_IMPORT = /\b(?:import|export)(?: type)?\s*(\{[^}]*\}|\*[^"]*?|\()\s*(?:from )?"@delibera\/[^"]+"/g;
const PLUGIN_NAME = /\b(?:define[A-Z]\w+|provider)\(\s*\{\s*name: "([^"]+)"/g;
/** A text that code compares something with. */
const COMPARED = /(?:[=!]==\s*|case\s*|\.(?:includes|has|startsWith)\()"([\w-]+)\/?"|"([\w-]+)"\s*(?:[=!]==|in\b)/g;
/** These name a plugin, and also a type, a kind of opinion, a mark or an ending. */
const ORDINARY_WORDS = ["text", "number", "scores", "line", "complete", "file", "edges"];

function usableBy(workspace: string): string[] {
  if (workspace === "packages/stats") return [];
  if (workspace === "packages/core") return ["@delibera/stats"];
  const further = { "packages/scenario": ["files"], "packages/study": ["files", "scenario"] }[workspace] ?? [];
  return ["core", "stats", ...further].map((name) => `@delibera/${name}`);
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
}

const packageOf = (specifier: string): string => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

function keepImport({ kind, path }: OnResolveArgs): OnResolveResult | undefined {
  return kind === "entry-point" ? undefined : { path, external: true };
}

async function readModules(): Promise<Module[]> {
  const files = sourceFiles()
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".d.ts"))
    .map((file) => file.replaceAll("\\", "/"));
  const { metafile, outputFiles } = await build({
    entryPoints: files,
    outdir: "unwritten",
    absWorkingDir: process.cwd(),
    write: false,
    bundle: true,
    metafile: true,
    format: "esm",
    platform: "node",
    plugins: [{ name: "unbundled", setup: (bundler) => bundler.onResolve({ filter: /./ }, keepImport) }],
    minifyWhitespace: true,
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    logLevel: "error",
  });
  return files.map((file, index) => {
    const source = readFileSync(file, "utf8");
    const values = metafile.inputs[file].imports.map(({ path }) => path).filter((path) => path !== "<runtime>");
    const types = Array.from(source.matchAll(TYPE_IMPORT), ([, stated, inline]) => stated ?? inline);
    const workspace = file.split("/", 2).join("/");
    return { file, workspace, source, code: outputFiles[index].text, imports: [...new Set([...values, ...types])] };
  });
}

function importFault(specifier: string, { file, workspace }: Module): string | undefined {
  if (specifier.startsWith(".")) {
    const isInside = fileNamed(specifier, file).startsWith(`${workspace}/`);
    return isInside ? undefined : "it lies in another package. Import that package by name";
  }
  if (isBuiltin(specifier)) {
    const mayDoIo = !PURE_WORKSPACES.includes(workspace) || PURE_NODE_MODULES.includes(specifier);
    return mayDoIo ? undefined : `${workspace} does no I/O`;
  }
  const name = packageOf(specifier);
  if (name.startsWith("@delibera/") && workspace !== HOST && !usableBy(workspace).includes(name))
    return "imports do not run in that direction";
  if (name === "inversify" && file !== CONTAINER_FILE) return `only ${CONTAINER_FILE} knows the container`;
  return readManifest(workspace).dependencies?.[name] ? undefined : `${workspace}/package.json does not declare it`;
}

/** The names that a module takes from other packages of the workspace. `*` stands for a whole package. */
function namesImportedBy({ source }: Pick<Module, "source">): string[] {
  return Array.from(source.matchAll(WORKSPACE_IMPORT), ([, list]) =>
    list.startsWith("{") ? Array.from(list.matchAll(/[{,]\s*(?:type )?(\w+)/g), ([, name]) => name) : "*",
  ).flat();
}

/** Built-ins get no more than anyone's plugin, and nothing else may treat them differently. */
function pluginFaults(modules: Module[]): string[] {
  const api = new Set(namesImportedBy(modules.find(({ file }) => file === PLUGIN_API) ?? { source: "" }));
  const isPlugin = ({ workspace }: Module): boolean => workspace.startsWith("plugins/");
  const names = modules
    .filter(isPlugin)
    .flatMap(({ source }) => Array.from(source.matchAll(PLUGIN_NAME), ([, name]) => name));
  return modules.flatMap((module) =>
    isPlugin(module)
      ? namesImportedBy(module)
          .filter((name) => !api.has(name))
          .map((name) => `${module.file} imports ${name}, which ${PLUGIN_API} does not export.`)
      : Array.from(module.code.matchAll(COMPARED), ([, after, before]) => after ?? before)
          .filter((text) => names.includes(text) && !ORDINARY_WORDS.includes(text))
          .map((name) => `${module.file} tests for the plugin "${name}". Let the plugin declare a trait.`),
  );
}

function faultsIn(module: Module): string[] {
  const { file, workspace, code, imports } = module;
  const faults = imports.flatMap((specifier) => {
    const fault = importFault(specifier, module);
    return fault ? [`${file} imports ${specifier}, but ${fault}.`] : [];
  });
  if (/\bMath\.random\b/.test(code)) faults.push(`${file} uses Math.random. Draw from a seeded Random.`);
  const io = PURE_WORKSPACES.includes(workspace) && IO_GLOBALS.exec(code);
  if (io) faults.push(`${file} uses ${io[0]}, but ${workspace} does no I/O.`);
  return faults;
}

/** An install from git builds with npm, which reads the root's manifest alone, so that repeats every library. */
function manifestFaults(workspace: string, modules: Module[]): string[] {
  const root = readManifest(".");
  const libraries = { ...root.dependencies, ...root.devDependencies };
  const used = modules
    .filter((module) => module.workspace === workspace)
    .flatMap(({ imports }) => imports.map(packageOf));
  return Object.entries(readManifest(workspace).dependencies ?? {}).flatMap(([name, version]) => {
    if (!used.includes(name)) return `${workspace}/package.json declares ${name}, which it does not use.`;
    if (name.startsWith("@delibera/") || libraries[name] === version) return [];
    return `${workspace}/package.json declares ${name} ${version}, and the root package.json must do the same.`;
  });
}

/** Packages import one way, so a cycle can only lie within one, along relative imports. */
function cyclesAmong(modules: Module[]): string[] {
  const importsOf = new Map(modules.map(({ file, imports }) => [file, imports]));
  const finished = new Set<string>();
  const visit = (file: string, trail: string[]): string[] => {
    if (trail.includes(file)) return [`A cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" → ")}.`];
    if (finished.has(file)) return [];
    const cycles = (importsOf.get(file) ?? [])
      .filter((specifier) => specifier.startsWith("."))
      .flatMap((specifier) => visit(fileNamed(specifier, file), [...trail, file]));
    finished.add(file);
    return cycles;
  };
  return modules.flatMap(({ file }) => visit(file, []));
}

process.chdir(process.argv[2] ?? `${import.meta.dirname}/..`);
const modules = await readModules();
const faults = [
  ...modules.flatMap(faultsIn),
  ...[...new Set(modules.map(({ workspace }) => workspace))].flatMap((workspace) => manifestFaults(workspace, modules)),
  ...pluginFaults(modules),
  ...cyclesAmong(modules),
  ...unusedExports(),
];
console.log(faults.length > 0 ? faults.join("\n") : `The imports of ${modules.length} files are in order.`);
process.exitCode = faults.length > 0 ? 1 : 0;
