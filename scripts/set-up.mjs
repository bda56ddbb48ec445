// Installs and builds whatever is stale, so that `npm start` and `npm test` need only Node and npm.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceFiles } from "./source-files.mjs";

process.chdir(join(import.meta.dirname, ".."));

function runIfStale(stamp, inputs, script) {
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  // Standard output is kept for results.
  execFileSync(process.execPath, script, { stdio: ["ignore", 2, 2] });
  writeFileSync(stamp, digest);
}

runIfStale(
  "node_modules/.installed",
  ["pnpm-lock.yaml"],
  [
    "scripts/pnpm.mjs",
    "install",
    "--frozen-lockfile",
    "--prod=false",
    "--config.confirmModulesPurge=false",
    "--loglevel=error",
  ],
);
runIfStale(
  "dist/.built",
  [
    "pnpm-lock.yaml",
    "package.json",
    "scripts/build.mjs",
    "scripts/compile-kernels.mjs",
    ...sourceFiles(),
    ...sourceFiles("assembly"),
  ],
  ["scripts/build.mjs"],
);
