// Runs the pinned pnpm, installing it first into an ignored folder. Plain JavaScript: nothing is installed yet.
import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const VERSION = "10.34.11";
const root = join(import.meta.dirname, "..");
const tools = join(root, ".tools", `pnpm-${VERSION}`);
const pnpm = join(tools, "node_modules/pnpm/bin/pnpm.cjs");

if (!existsSync(pnpm)) {
  execSync(`npm install --prefix .tools/pnpm-${VERSION} --no-audit --no-fund --silent pnpm@${VERSION}`, {
    cwd: root,
    stdio: "inherit",
  });
}
const { status } = spawnSync(process.execPath, [pnpm, ...process.argv.slice(2)], { cwd: root, stdio: "inherit" });
process.exit(status ?? 1);
