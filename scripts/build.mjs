// Bundles the private workspace packages into dist/. With --types, also writes the declarations.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { build } from "esbuild";
import { compileKernels } from "./compile-kernels.mjs";
import { licenceNotices } from "./licence-notices.mjs";
import { EMPTY_SPREAD, sharedHiddenClasses } from "./shared-hidden-classes.mjs";
import { sourceFiles } from "./source-files.mjs";

process.chdir(join(import.meta.dirname, ".."));

// Native, or large and loaded only on use. Everything else starts ten times faster when bundled.
const external = [
  "@anthropic-ai/sdk",
  "@google/genai",
  "@modelcontextprotocol/client",
  "@photostructure/sqlite",
  "bullmq",
  "google-auth-library",
  "ioredis",
  "jiti",
  "ollama",
  "piscina",
];

/** Worker threads and browser scripts are entry points of their own: NAME.worker.ts becomes dist/NAME.worker.js. */
function entriesEndingIn(suffix) {
  return Object.fromEntries(
    sourceFiles()
      .filter((file) => file.endsWith(suffix))
      .map((file) => [basename(file, ".ts"), file]),
  );
}

/** Our messages are in English, and zod's other languages would be a seventh of all that a command loads. */
const englishOnly = {
  name: "english-only",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

await compileKernels();
rmSync("dist", { recursive: true, force: true });
const forNode = await build({
  entryPoints: {
    index: "packages/delibera/src/index.ts",
    cli: "packages/delibera/src/cli/main.ts",
    ...entriesEndingIn(".worker.ts"),
  },
  outdir: "dist",
  bundle: true,
  metafile: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external,
  plugins: [englishOnly, sharedHiddenClasses],
  // Less text to parse at each start. Names stay, and lines stay short, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "none",
  // Bundled CommonJS libraries call require for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});

for (const file of Object.keys(forNode.metafile.outputs)) {
  if (readFileSync(file, "utf8").includes(EMPTY_SPREAD))
    throw new Error(`The build changed a string that holds "{ ...", in ${file}. Write it as "{...".`);
}

const forBrowsers = await build({
  entryPoints: entriesEndingIn(".browser.ts"),
  outdir: "dist",
  bundle: true,
  metafile: true,
  minify: true,
  logLevel: "warning",
});

const bundledFiles = [forNode, forBrowsers].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(bundledFiles));

if (process.argv.includes("--types")) {
  execSync("node node_modules/typescript/bin/tsc -p tsconfig.types.json", { stdio: "inherit" });
  for (const name of readdirSync("dist/types", { recursive: true }).filter((file) => file.endsWith(".d.ts"))) {
    const file = join("dist/types", name);
    const from = dirname(name).replaceAll("\\", "/");
    // Workspace names mean nothing outside the checkout.
    const rewritten = readFileSync(file, "utf8").replace(/"@delibera\/([\w-]+)"/g, (_, workspace) => {
      const parent = existsSync(join("packages", workspace)) ? "packages" : "plugins";
      return `"./${posix.relative(from, `${parent}/${workspace}/src/index.js`)}"`;
    });
    writeFileSync(file, rewritten);
  }
}
