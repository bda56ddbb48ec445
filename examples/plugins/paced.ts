import { setTimeout } from "node:timers/promises";
import { defineExecutor, z } from "delibera";

export default defineExecutor({
  name: "paced",
  description: "Leaves a pause between the starts of calls, to spare a server that others use too",
  options: z.strictObject({ milliseconds: z.number().min(0).default(10).describe("The pause") }),
  create({ milliseconds }, { local, signal }) {
    let turn: Promise<void> = Promise.resolve();
    return {
      prepare: (models) => local.prepare(models),
      ask(call, meter) {
        turn = turn.then(() => setTimeout(milliseconds, undefined, { signal }));
        return turn.then(() => local.ask(call, meter));
      },
    };
  },
});
