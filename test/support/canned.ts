import { defineProvider, run } from "delibera";
import { scratch } from "./cli.js";

export const study = (scenario, options = {}) => run(scenario, { out: scratch(), report: false, ...options });
/** The provider `canned`, whose reply is a function of the whole prompt. */
export const canned = (reply) => ({
  plugins: [
    defineProvider({
      name: "canned",
      create: () => ({
        complete: async ({ messages }) => ({
          ending: "complete",
          model: "m",
          text: JSON.stringify(reply(messages.map(({ content }) => content).join("\n"))),
        }),
      }),
    }),
  ],
});
