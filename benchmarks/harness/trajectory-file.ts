import { appendFileSync, writeFileSync } from "node:fs";
import { PAPER_DESIGN, syntheticItem } from "../calibration/hidden-anchors/synthetic.js";

export interface Shape {
  items: number;
  agents: number;
  steps: number;
  classes: number;
}

/** Writes simulated rings with hidden anchors as a trajectory file, in three replicates of each item. */
export function writeTrajectories(path: string, { items, ...shape }: Shape): void {
  writeFileSync(path, "condition,item,replicate,round,agent,dimension,value,neighbours,gold\n");
  for (let index = 0; index < items; index++) {
    for (const run of syntheticItem({ ...PAPER_DESIGN, ...shape, truth: "anchor" }, `q${index}`, 1)) {
      const { item, replicate, agents, dimensions, gold = 0 } = run;
      const lines = run.rounds.flatMap((opinions, round) =>
        Array.from(opinions, (value, cell) => {
          const agent = Math.floor(cell / dimensions.length);
          const place = `simulated,${item},${replicate},${round},${agents[agent]},${dimensions[cell % dimensions.length]}`;
          return `${place},${value.toFixed(8)},${agents.at(agent - 1)},${dimensions[gold]}\n`;
        }),
      );
      appendFileSync(path, lines.join(""));
    }
  }
}
