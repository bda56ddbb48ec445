// vitest loads each source file anew for each test file, and reads every import through a getter. From a bundle that
// Node loads itself, the tests under test/ start and compute much sooner.
import { readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import type { Plugin } from "vitest/config";

const ROOT = join(import.meta.dirname, "..");
const SOURCE = /^(packages|plugins)[\\/][\w-]+[\\/]src[\\/].*\.ts$/;
const SETTINGS = { absWorkingDir: ROOT, bundle: true, format: "esm", platform: "node", packages: "external" } as const;

/** Within the package and outside node_modules, since the bundle finds the package by its name. */
export const TEST_BUNDLE = "generated/for-tests";

/** The source files that the tests and their helpers import. */
async function entryPoints(): Promise<string[]> {
  const files = readdirSync(join(ROOT, "test"), { recursive: true, encoding: "utf8" });
  const tests = files.filter((file) => file.endsWith(".test.ts")).map((file) => join("test", file));
  const { metafile } = await build({
    ...SETTINGS,
    entryPoints: tests,
    splitting: true,
    outdir: TEST_BUNDLE,
    write: false,
    metafile: true,
  });
  const imported = Object.entries(metafile.inputs).flatMap(([file, { imports }]) => (SOURCE.test(file) ? [] : imports));
  return [...new Set(imported.map(({ path }) => path).filter((path) => SOURCE.test(path)))];
}

async function bundle(): Promise<void> {
  rmSync(join(ROOT, TEST_BUNDLE), { recursive: true, force: true });
  await build({ ...SETTINGS, entryPoints: await entryPoints(), splitting: true, outbase: ".", outdir: TEST_BUNDLE });
}

/** Resolves every import of the workspace's source to the bundle, which is made on first use. */
export function bundledForTests(): Plugin {
  let bundled: Promise<void> | undefined;
  return {
    name: "bundled-for-tests",
    enforce: "pre",
    async resolveId(id, importer) {
      const resolved = await this.resolve(id, importer);
      const file = relative(ROOT, resolved?.id ?? ROOT);
      if (!SOURCE.test(file)) return resolved;
      bundled ??= bundle();
      await bundled;
      return join(ROOT, TEST_BUNDLE, file.replace(/\.ts$/, ".js"));
    },
  };
}
