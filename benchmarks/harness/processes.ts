import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const BENCHMARKS = join(import.meta.dirname, "..");
export const ROOT = join(BENCHMARKS, "..");
/** Ignored by git. */
export const BUILT = join(BENCHMARKS, ".built");
export const PEERS = join(BENCHMARKS, "peers");
export const PYTHON = process.env.PYTHON ?? "python3";

/** What a whole process took, from its start to its exit. Times are in milliseconds. */
export interface Cost {
  wall: number;
  cpu: number;
  megabytes: number;
  output: string;
}

/** No key or proxy reaches a benchmark, and no setting that pins OpenBLAS to an older processor. */
const UNWANTED = /^(OPENAI|OPENBLAS|LANGCHAIN|LANGSMITH|INSPECT)_|^NODE_OPTIONS$|_proxy$/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNWANTED.test(name))),
  OPENBLAS_NUM_THREADS: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};

/** The process reports its own usage on descriptor 3. */
async function costOf(command: string, args: string[]): Promise<Cost> {
  const start = performance.now();
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const streams = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  const [code] = await once(child, "close");
  const wall = performance.now() - start;
  const [output, errors, usage] = await streams;
  if (code !== 0) throw new Error(`${args.join(" ")} ended with ${code}:\n${errors}`);
  return { wall, ...JSON.parse(usage), output };
}

type Argument = string | number;

export const node = (...args: Argument[]): Promise<Cost> =>
  costOf(process.execPath, ["--require", join(import.meta.dirname, "usage.cjs"), ...args.map(String)]);

export const python = (...args: Argument[]): Promise<Cost> =>
  costOf(PYTHON, [join(import.meta.dirname, "usage.py"), ...args.map(String)]);

/** The command line of the version that is built in `root`. */
export const deliberaOf =
  (root: string) =>
  (...args: Argument[]): Promise<Cost> =>
    node(join(root, "bin/delibera.js"), ...args);

export const delibera = deliberaOf(ROOT);

/** Compiles a file of workloads/ beforehand, so that no loader is timed. Its `delibera` is the one built in `root`. */
export function workload(name: string, root = ROOT): string {
  const outfile = join(BUILT, root === ROOT ? `${name}.js` : `${name}.release.js`);
  const library = pathToFileURL(join(root, "dist/index.js")).href;
  buildSync({
    entryPoints: [join(BENCHMARKS, "workloads", `${name}.ts`)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    alias: { delibera: library },
    external: [library],
  });
  return outfile;
}

/** Why a peer cannot run, if it cannot. */
export function lacksPython(module: string): string | undefined {
  return spawnSync(PYTHON, ["-c", `import ${module}`], { env }).status === 0 ? undefined : `Python lacks ${module}`;
}

export function lacksNodePeers(): string | undefined {
  return existsSync(join(PEERS, "node_modules")) ? undefined : "the peers are not installed";
}
