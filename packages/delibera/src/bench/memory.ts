import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { nameOf, PluginError, type PluginReference } from "@delibera/core";
import { PACKAGE_ROOT } from "../package-root.js";

export interface MemoryTrial {
  folder: string;
  analyzer: PluginReference;
  /** Of the plugins to load. */
  files: string[];
  threads?: number;
}

/** The megabytes that one analysis adds at its peak. It has a process of its own, which no earlier one has grown. */
export async function measureMemory(trial: MemoryTrial, signal?: AbortSignal): Promise<number> {
  const child = fork(join(PACKAGE_ROOT, "dist/memory.worker.js"), {
    execArgv: ["--expose-gc"],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  let megabytes: number | undefined;
  child.on("message", (figure: number) => (megabytes = figure)).send(trial);
  const [errors] = await Promise.all([text(child.stderr as NodeJS.ReadableStream), once(child, "close")]);
  if (megabytes !== undefined) return megabytes;
  throw new PluginError(
    `The analyzer "${nameOf(trial.analyzer)}" failed while its memory was measured: ${errors.trim()}`,
  );
}
