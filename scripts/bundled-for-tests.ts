// vitest loads each source file anew for each test file, and reads every import through a getter. From a bundle that
// Node loads itself, the tests under test/ start and compute much sooner.
import { readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import type { Plugin } from "vitest/config";
import { sharedHiddenClasses } from "./shared-hidden-classes.mjs";

const ROOT = join(import.meta.dirname, "..");
const SOURCE = /^(packages|plugins)[\\/][\w-]+[\\/]src[\\/].*\.ts$/;
const SETTINGS = { absWorkingDir: ROOT, bundle: true, format: "esm", platform: "node", packages: "external" } as const;

/** One for each run, so that two may run at once. */
export const BUNDLE_NAME = `for-tests-${process.pid}`;
/** Within the package and outside node_modules, since the bundle finds the package by its name. */
const FOLDER = join(ROOT, "generated", BUNDLE_NAME);

/** The source files that the tests and their helpers import. */
async function entryPoints(): Promise<string[]> {
  const files = readdirSync(join(ROOT, "test"), { recursive: true, encoding: "utf8" });
  const tests = files.filter((file) => file.endsWith(".test.ts")).map((file) => join("test", file));
  const { metafile } = await build({
    ...SETTINGS,
    entryPoints: tests,
    splitting: true,
    outdir: FOLDER,
    write: false,
    metafile: true,
  });
  const imported = Object.entries(metafile.inputs).flatMap(([file, { imports }]) => (SOURCE.test(file) ? [] : imports));
  return [...new Set(imported.map(({ path }) => path).filter((path) => SOURCE.test(path)))];
}

async function bundle(): Promise<void> {
  process.once("exit", () => rmSync(FOLDER, { recursive: true, force: true }));
  await build({
    ...SETTINGS,
    entryPoints: await entryPoints(),
    splitting: true,
    plugins: [sharedHiddenClasses],
    outbase: ".",
    outdir: FOLDER,
  });
}

/** Resolves every import of the workspace's source to the bundle, which is made on first use. */
export function bundledForTests(): Plugin {
  let bundled: Promise<void> | undefined;
  let followsSource = false;
  return {
    name: "bundled-for-tests",
    enforce: "pre",
    // These modes need to know which source files a test depends on.
    configureVitest({ vitest: { config } }) {
      followsSource = Boolean(config.watch || config.changed || config.related);
    },
    async resolveId(id, importer) {
      if (followsSource) return undefined;
      const resolved = await this.resolve(id, importer);
      const file = relative(ROOT, resolved?.id ?? ROOT);
      if (!SOURCE.test(file)) return resolved;
      bundled ??= bundle();
      await bundled;
      return join(FOLDER, file.replace(/\.ts$/, ".js"));
    },
  };
}
