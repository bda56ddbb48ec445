import { Bench, type TaskResultCompleted } from "tinybench";

export interface Settings {
  tries: number;
  /** A folder that is removed afterwards. */
  scratch: string;
  /** The earlier version to compare with: a commit, or a folder in which one is built. */
  release: string;
}

/** A target is a bound on the ratio, or on our own figure where there is no peer. */
export type Target = { atMost: number } | { atLeast: number };

/** One line of the printed table. */
export interface Line {
  work: string;
  unit: string;
  ours: number;
  peer?: string;
  /** The peer's figure, or why it was not run. */
  theirs?: number | string;
  target?: Target;
}

export type Benchmark = (settings: Settings) => AsyncIterable<Line>;

/** Tries a task several times, and returns the try whose `figure` is the median, or the nearest above it. */
export async function typical<Try>(
  tries: number,
  task: () => Promise<Try>,
  figure: (one: Try) => number,
): Promise<Try> {
  const all: Try[] = [];
  const once = async (): Promise<{ overriddenDuration: number }> => {
    all.push(await task());
    return { overriddenDuration: figure(all[all.length - 1]) };
  };
  const [{ result }] = await new Bench({ iterations: tries, time: 0, warmup: false, throws: true }).add("", once).run();
  const { p50 } = (result as TaskResultCompleted).latency;
  return all.sort((a, b) => figure(a) - figure(b)).find((one) => figure(one) >= p50) as Try;
}

export const byWall = ({ wall }: { wall: number }): number => wall;
export const byCpu = ({ cpu }: { cpu: number }): number => cpu;
