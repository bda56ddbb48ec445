import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PluginRegistry } from "@delibera/core";
import { sourcesOf, weightsOf } from "@delibera/stats";
import { plugins as topologies } from "@delibera/topologies";
import { afterAll } from "vitest";
import { readTrajectories } from "../../packages/files/src/trajectories/read-trajectories.js";

const folder = mkdtempSync(join(tmpdir(), "delibera-"));
afterAll(() => rmSync(folder, { recursive: true }));

export function file(content, name = "t.csv") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Rows are parted by " / ". */
export const csv = (rows, name) => file(`${rows.replaceAll(" / ", "\n")}\n`, name);
const registry = new PluginRegistry(topologies);
export const read = (path, options = {}) => readTrajectories(path, options, registry);
export const runsOf = async (path, options) => [...(await read(path, options)).data.runs()];
export const COMPLETE = { topology: "complete" };
export const only = async (rows, options = COMPLETE) => (await runsOf(csv(rows), options))[0];
export const hearing = ({ agents, graphs }) =>
  graphs.map((graph) =>
    agents
      .flatMap((agent, index) =>
        Array.from(
          sourcesOf(graph, index),
          (source, edge) => `${agent}<${agents[source]}:${weightsOf(graph, index)[edge]}`,
        ),
      )
      .join(" "),
  );
