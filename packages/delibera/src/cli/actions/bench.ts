import type { Row, Table } from "@delibera/core";
import { renderTextTable } from "@delibera/report";
import { type BenchOptions, bench, type Timing } from "../../api/bench.js";
import { AXES, type Size } from "../../bench/sized-study.js";
import { type AnalysisFlags, analyzeOptionsFrom } from "../commands/analyze.js";
import { printNotice } from "../print-results.js";

type BenchFlags = BenchOptions & Pick<AnalysisFlags, "analyzer" | "plugin"> & { json?: boolean };

const NOTE =
  "Milliseconds are the median wall time of one analysis, reading the study included, with their median absolute " +
  "deviation. Growth is the power of the number of values that time rose by since the row above: 1 is linear.";

function tableOf(timings: Timing[]): Table {
  const varied = AXES.filter((axis) => timings.some((timing) => timing[axis] !== timings[0][axis]));
  return {
    name: "bench",
    title: "Analyzer timings (SIMULATED DATA)",
    note: NOTE,
    brief: ["analyzer", ...varied, "values", "milliseconds", "deviation", "tries", "growth"],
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
