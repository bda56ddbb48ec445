import { defineSupervisor, InputError, type Review, suggest, type Verdict } from "@delibera/core";
import { median as medianOf, populationVariance, sum } from "@delibera/stats";
import { z } from "zod";

/** A variance or score that is on a threshold but for rounding error counts as on it. */
const TOLERANCE = 1e-9;

const options = z.strictObject({
  maxVariance: z
    .number()
    .min(0)
    .optional()
    .describe("Stops once no dimension's variance exceeds this. Without it, every round is played"),
  variance: z.enum(["population", "sample"]).default("population"),
  over: z.enum(["largest", "mean"]).default("largest").describe("How the dimensions' variances are combined"),
  weights: z.record(z.string(), z.number().min(0)).default({}).describe("By dimension. One left out weighs 1"),
  grades: z
    .array(z.coerce.string())
    .min(2)
    .optional()
    .describe("Best first. They divide the task's scale into equal bands"),
  cutoffs: z
    .array(z.number())
    .optional()
    .describe("The lowest score of each grade but the last, in place of equal bands"),
});
type Options = z.output<typeof options>;

function verdictOf(medians: number[], { question }: Review, { weights, grades, cutoffs }: Options): Verdict {
  const { dimensions, range, kind } = question;
  const stray = Object.keys(weights).find((name) => !dimensions.includes(name));
  if (stray)
    throw new InputError(
      `The median supervisor weighs "${stray}", which is no dimension. ${suggest(stray, dimensions)}`,
    );
  if (kind === "distribution" || kind === "choice") return { opinion: medians };
  const shares = dimensions.map((name) => weights[name] ?? 1);
  if (sum(shares) === 0) throw new InputError("The median supervisor's weights are all 0.");
  const score = sum(medians.map((value, index) => value * shares[index])) / sum(shares);
  if (!grades) return { opinion: medians, score };
  const floors =
    cutoffs ??
    (range && grades.slice(1).map((_, band) => range[1] - ((band + 1) * (range[1] - range[0])) / grades.length));
  if (!floors) throw new InputError("The median supervisor's grades need `cutoffs`, or a task with min and max.");
  return { opinion: medians, score, grade: grades[floors.filter((floor) => score < floor - TOLERANCE).length] };
}

export const median = defineSupervisor({
  name: "median",
  description: "Takes each dimension's median, weighs and grades them, and stops once the variance is small",
  options: options.refine(
    ({ grades, cutoffs }) =>
      !cutoffs ||
      (cutoffs.length + 1 === grades?.length &&
        cutoffs.every((cutoff, index) => index === 0 || cutoff < cutoffs[index - 1])),
    "cutoffs must fall, and be one fewer than the grades.",
  ),
  create: (settings) => ({
    review(review) {
      const { heard, missing, question, opinionOf } = review;
      // The median and variance of a smaller panel would pass for those of the whole one.
      if (missing.length > 0 || heard.length === 0)
        return { action: settings.maxVariance === undefined ? "continue" : "stop" };
      const columns = question.dimensions.map((_, dimension) => heard.map((agent) => opinionOf(agent)[dimension]));
      const correction = settings.variance === "sample" && heard.length > 1 ? heard.length / (heard.length - 1) : 1;
      const variances = columns.map((values) => (populationVariance(values) as number) * correction);
      const variance = settings.over === "largest" ? Math.max(...variances) : sum(variances) / variances.length;
      const agreed = settings.maxVariance === undefined ? undefined : variance <= settings.maxVariance + TOLERANCE;
      const verdict = verdictOf(
        columns.map((values) => medianOf(values) as number),
        review,
        settings,
      );
      return { action: agreed ? "stop" : "continue", agreed, verdict, measures: { variance } };
    },
  }),
});
