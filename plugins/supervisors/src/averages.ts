import { defineSupervisor, type Plugin } from "@delibera/core";
import { mean as meanOf, median as medianOf } from "@delibera/stats";
import { checkGrading, gradingInWords, gradingOptions, verdictOf } from "./grading.js";
import { among, amongInWords, columnsOf, isIncomplete, panelOf, requireQuantities } from "./panel.js";
import { incompletePanel, triggerInWords, triggerOptions, varianceTrigger } from "./variance-trigger.js";

function averaging(name: string, centreOf: (values: Float64Array) => number | null): Plugin<"supervisor"> {
  return defineSupervisor({
    name,
    description: `Takes each dimension's ${name}, weighs and grades them, and stops once the variance is small`,
    options: triggerOptions.extend({ ...gradingOptions.shape, among }),
    describe: (options) =>
      `the verdict was the ${name} answer of ${amongInWords(options.among)}${gradingInWords(options)}${triggerInWords(options)}`,
    create(options, context) {
      const panel = panelOf(options.among, context);
      return {
        givesFeedback: false,
        check(question) {
          requireQuantities(question);
          checkGrading(question, options);
        },
        review(review) {
          const members = panel(review);
          if (isIncomplete(members)) return incompletePanel(options);
          const columns = columnsOf(review, members.heard);
          const centres = columns.map((values) => centreOf(values) as number);
          return { ...varianceTrigger(columns, options), verdict: verdictOf(centres, review, options) };
        },
      };
    },
  });
}

export const median = averaging("median", medianOf);
export const mean = averaging("mean", meanOf);
