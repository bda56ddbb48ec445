// Needs the npm registry. It tests the last commit: npm packs and installs from clones of the checkout.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cleanEnv, ROOT } from "../support/cli.js";

const TIME_LIMIT = 600_000;
const QUIET = ["--no-audit", "--no-fund", "--prefer-offline"];
const workplace = mkdtempSync(join(tmpdir(), "delibera-package-"));
const clone = join(workplace, "clone");
afterAll(() => rmSync(workplace, { recursive: true, force: true }), TIME_LIMIT);

async function sh(cwd, command, ...args) {
  // Without what `npm test` and vitest add, which would point a nested npm back at the checkout.
  const env = Object.fromEntries(
    Object.entries(cleanEnv()).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_(ENV|PATH))/.test(name),
    ),
  );
  const done = promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 28 });
  return (await done.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)))).stdout;
}

const SMALL_RUN = ["run", "hidden-anchors", "--model", "simulated", "--limit", "2", "--repeat", "1", "--json"];

const USER_PROGRAM = `
import { defineTopology, emptyGraph, type Row, run, StudyEvents, z } from "delibera";

const result = await run("hidden-anchors", { model: "simulated", limit: 2, repeat: 1, out: "from-library" });
const rows: Row[] = result.tables.escape;
console.log(rows.length);

export function mistakes(events: StudyEvents) {
  // @ts-expect-error: a misspelt option
  run("hidden-anchors", { limt: 2 });
  // @ts-expect-error: an option of the wrong type
  run("hidden-anchors", { concurrency: "8" });
  // @ts-expect-error: a wrong setting
  run({ agents: { panel: { count: "three" } } });
  // @ts-expect-error: no such event
  events.on("round.done", () => {});
  // @ts-expect-error: no such field
  events.on("round.completed", ({ rund }) => rund);
  // @ts-expect-error: no such method on a graph
  emptyGraph([]).addEgde("a", "b");
  // @ts-expect-error: a topology returns a graph
  defineTopology({ name: "x", create: () => ({ graph: () => [] }) });
  const options = z.strictObject({ size: z.int() });
  // @ts-expect-error: options are typed from their schema
  defineTopology({ name: "x", options, create: ({ sise }) => ({ graph: () => emptyGraph([sise]) }) });
}
`;

const USER_TSCONFIG = {
  compilerOptions: {
    strict: true,
    module: "nodenext",
    target: "es2023",
    skipLibCheck: false,
    rootDir: ".",
    outDir: "built",
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
  },
  include: ["program.ts", "examples"],
};

function librariesImportedBy(entry) {
  const settings = {
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    outdir: "unwritten",
  } as const;
  const { metafile } = buildSync({
    ...settings,
    entryPoints: [entry],
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const paths = Object.values(metafile.outputs).flatMap(({ imports }) =>
    imports.flatMap(({ path, external }) => (external ? path : [])),
  );
  return [...new Set(paths.filter((path) => !isBuiltin(path)).map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]))];
}

beforeAll(async () => {
  await sh(workplace, "git", "clone", "--quiet", ROOT, clone);
  await sh(clone, "npm", "run", "build");
}, TIME_LIMIT);

const SOURCES = {
  "npm pack": async () => {
    await sh(clone, "npm", "pack", "--pack-destination", workplace);
    return join(
      workplace,
      readdirSync(workplace).find((name) => name.endsWith(".tgz")),
    );
  },
  "a git URL": async () => `git+${pathToFileURL(clone)}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", { timeout: TIME_LIMIT }, (source) => {
  const project = join(workplace, source.replace(/\W/g, "-"));
  const installed = join(project, "node_modules/delibera");
  const delibera = (...args) => sh(project, join(project, "node_modules/.bin/delibera"), ...args);

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    await sh(project, "npm", "install", ...QUIET, await SOURCES[source]());
    cpSync(join(installed, "examples"), join(project, "examples"), { recursive: true });
  }, TIME_LIMIT);

  test("the command runs a bundled scenario by name", async () => {
    const { tables, calls } = JSON.parse(await delibera(...SMALL_RUN));
    expect(tables.escape).toHaveLength(6);
    expect(calls.made).toBeGreaterThan(0);
  });

  test("the library and the examples type-check, mistakes do not, and the programs run", async () => {
    writeFileSync(join(project, "program.ts"), USER_PROGRAM);
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify(USER_TSCONFIG));
    await sh(project, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"));
    expect(await sh(project, process.execPath, "built/program.js")).toBe("6\n");
    expect(await sh(project, process.execPath, "built/examples/library/watch-and-stop.js")).toMatch(
      /Stopped.*Resumed/s,
    );
  });

  test("the example plugins run", async () => {
    const { tables } = JSON.parse(await delibera("run", "examples/plugins/scenario.yaml", "--json"));
    expect(tables.counts.map(({ valid }) => valid)).toEqual([12, 12]);
    expect(tables.holdouts).toHaveLength(2);
  });

  test("a job of a .ts plugin runs on workers", async () => {
    const example = readFileSync(join(project, "examples/plugins/spread.ts"), "utf8");
    const marked = example
      .replace("shared: 0.1", "shared: 0.1, isLarge: true")
      .replace("let pairs", 'if (threadId > 0) writeFileSync("on-a-worker", ""); let pairs');
    const imports = 'import { writeFileSync } from "node:fs"; import { threadId } from "node:worker_threads";';
    writeFileSync(join(project, "spread.ts"), imports + marked);
    await delibera(...SMALL_RUN, "--out", "for-threads");
    const flags = ["--plugin", "spread.ts", "--analyzer", "spread", "--threads", "2", "--json"];
    const { tables } = JSON.parse(await delibera("analyze", "for-threads", ...flags));
    expect(tables.spread).toHaveLength(6);
    expect(readdirSync(project)).toContain("on-a-worker");
  });

  test("a starter scenario runs, and a starter plugin passes its check", async () => {
    await delibera("init");
    await delibera("init", "topology");
    expect(JSON.parse(await delibera("run", "my-scenario.yaml", "--json")).calls.made).toBeGreaterThan(0);
    expect(await delibera("check-plugin", "my-topology.ts")).toMatch(/^PASS/);
  });

  test("every library that is left out of the bundle is installed, and every other has its notice", () => {
    const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    const imported = librariesImportedBy(join(installed, "dist/*.js"));
    expect(imported).toContain("jiti");
    expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
    const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    const used = librariesImportedBy(join(ROOT, "packages/delibera/src/cli/main.ts"));
    const bundled = used.filter((name) => !imported.includes(name));
    expect(bundled).toContain("zod");
    expect(bundled.filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
  });
});

test("npm install in a checkout that is set up leaves it working, and clean", { timeout: TIME_LIMIT }, async () => {
  await sh(clone, "npm", "install", ...QUIET);
  await sh(clone, "npm", "run", "build");
  expect(JSON.parse(await sh(clone, process.execPath, "bin/delibera.js", ...SMALL_RUN)).tables.escape).toHaveLength(6);
  expect(await sh(clone, "git", "status", "--porcelain")).toBe("");
});

test("the lock file names no registry", () => {
  expect(readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8")).not.toMatch(/tarball:|resolution:.*https?:/);
});
