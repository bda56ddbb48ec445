import type { Row, Table } from "@delibera/core";
import { renderTextTable } from "@delibera/report";
import { type BenchOptions, bench, type Timing } from "../../api/bench.js";
import { AXES, type Size } from "../../bench/sized-study.js";
import { type AnalysisFlags, analyzeOptionsFrom } from "../commands/analyze.js";
import { printNotice } from "../print-results.js";

type BenchFlags = BenchOptions & Pick<AnalysisFlags, "analyzer" | "plugin"> & { json?: boolean };

const TIME_NOTE =
  "Milliseconds are the median wall time of one analysis, reading the study included, with their median absolute deviation.";
const GROWTH_NOTE = "Growth is the power of the number of values that time rose by since the row above: 1 is linear.";
const RATIO_NOTE = "A ratio below 1 means that the new version is faster.";
const MEMORY_NOTE = "Megabytes are the most that one analysis adds to a new process.";

function tableOf(timings: Timing[]): Table {
  const varied = AXES.filter((axis) => timings.some((timing) => timing[axis] !== timings[0][axis]));
  const [{ results, megabytes }] = timings;
  const memory = megabytes === undefined ? [] : ["megabytes"];
  const figures = results
    ? ["milliseconds", "deviation", "oldMilliseconds", "ratio", "megabytes", "oldMegabytes", "results"]
    : ["values", "milliseconds", "deviation", "tries", "growth", ...memory];
  return {
    name: "bench",
    title: "Analyzer timings (SIMULATED DATA)",
    note: [TIME_NOTE, results ? RATIO_NOTE : GROWTH_NOTE, ...memory.map(() => MEMORY_NOTE)].join(" "),
    brief: ["analyzer", ...varied, ...figures],
    columns: {
      milliseconds: { label: "ms" },
      oldMilliseconds: { label: "Old ms" },
      megabytes: { label: "MB" },
      oldMegabytes: { label: "Old MB" },
    },
    rows: timings.map(
      (timing): Row => ({
        ...timing,
        reason: timing.rows === 0 ? "it gave no rows, so this sample may not suit it: see --task and --rule" : null,
      }),
    ),
  };
}

export async function benchAction(flags: BenchFlags): Promise<void> {
  const { analyzers, plugins } = await analyzeOptionsFrom(flags);
  const onSample = (size: Size): void =>
    printNotice(`Simulated sample: ${AXES.map((axis) => `${axis} ${size[axis]}`).join(", ")}`);
  // Ctrl-C ends it in good order, so that the sample's folder is removed. A second one ends it at once.
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  const { signal } = interruption;
  try {
    const table = tableOf(await bench({ ...flags, analyzers, plugins, onSample, signal }));
    const json = { simulated: true, tables: { bench: table.rows } };
    process.stdout.write(`${flags.json ? JSON.stringify(json) : renderTextTable(table)}\n`);
  } catch (error) {
    if (!signal.aborted) throw error;
    printNotice("Interrupted.");
    process.exitCode = 1;
  }
}
