import { defineSupervisor, InputError, quantile, z } from "delibera";

export default defineSupervisor({
  name: "delphi",
  description: "Tells the panel its median and quartiles after each round, and stops once the quartiles are close",
  options: z.strictObject({ spread: z.number().min(0).default(5).describe("The interquartile range that ends it") }),
  create: ({ spread }) => ({
    check({ kind }) {
      if (kind !== "number") throw new InputError("this supervisor needs a `number` task.");
    },
    review({ heard, missing, opinionOf }) {
      const estimates = heard.map((agent) => opinionOf(agent)[0]);
      const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(estimates, share));
      if (low === null || median === null || high === null) return { action: "continue" };
      // A panel that lost its dissenters to failed calls has not agreed.
      const agreed = missing.length === 0 && high - low <= spread;
      const [from, middle, to] = [low, median, high].map((value) => Number(value.toPrecision(4)));
      return {
        action: agreed ? "stop" : "continue",
        agreed,
        verdict: { opinion: [median] },
        feedback: `The panel's median is ${middle}. Half of its estimates lie between ${from} and ${to}.`,
        measures: { interquartileRange: high - low },
      };
    },
  }),
});
