import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Line, Settings } from "./measure.js";
import { BUILT, ROOT } from "./processes.js";

/** Version 0.1.0. */
export const LAST_RELEASE = "6bec9ba";

const isBuilt = (root: string): boolean => existsSync(join(root, "dist/.built"));

/** The folder of an earlier version. A commit is cloned and built on first use. Undefined if that fails. */
function rootOf(release: string): string | undefined {
  if (isBuilt(release)) return resolve(release);
  const commit = spawnSync("git", ["rev-parse", "--verify", `${release}^{commit}`], { cwd: ROOT, encoding: "utf8" });
  if (commit.status !== 0) return undefined;
  const hash = commit.stdout.trim();
  const root = join(BUILT, hash);
  if (isBuilt(root)) return root;
  rmSync(root, { recursive: true, force: true });
  const steps = [
    ["git", "clone", "--quiet", "--no-checkout", ROOT, root],
    ["git", "-C", root, "checkout", "--quiet", hash],
    [process.execPath, join(root, "scripts/set-up.mjs")],
  ];
  // Standard output is kept for the table.
  const succeeds = ([command, ...args]: string[]): boolean =>
    spawnSync(command, args, { stdio: ["ignore", 2, 2] }).status === 0;
  return steps.every(succeeds) ? root : undefined;
}

/**
 * The peer's half of a line, from the same work on the earlier version. `measure` is given that version's folder, for
 * `deliberaOf` or `workload`.
 */
export async function besideRelease(
  { release }: Settings,
  measure: (root: string) => Promise<number>,
): Promise<Pick<Line, "peer" | "theirs">> {
  const root = rootOf(release);
  return {
    peer: `Delibera at ${release}`,
    theirs: root ? await measure(root) : "it is neither a built folder nor a commit that builds",
  };
}
