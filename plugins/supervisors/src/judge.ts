import {
  type Decision,
  defineSupervisor,
  InputError,
  InvalidReplyError,
  type JsonSchema,
  type Question,
  voiceOptions,
} from "@delibera/core";
import { z } from "zod";
import { checkGrading, gradingInWords, gradingOptions, verdictOf } from "./grading.js";
import { columnsOf, isIncomplete, requireQuantities } from "./panel.js";
import { incompletePanel, triggerInWords, triggerOptions, varianceTrigger } from "./variance-trigger.js";

const PROMPT = "You are the judge of a panel. Weigh the panel's answers and their reasons, then give your own answer.";

interface Remarks {
  feedback?: string;
  settled?: boolean;
}

const REMARKS: Record<keyof Remarks, { schema: JsonSchema; wanted: string }> = {
  feedback: {
    schema: { type: "string", maxLength: 600 },
    wanted: "what the panel should consider next, in at most 60 words",
  },
  settled: { schema: { type: "boolean" }, wanted: "true if more discussion would change nothing, or else false" },
};

/** The study's question with more fields in its reply. A valid reply's are written to `remarks`. */
function withRemarks(question: Question, names: (keyof Remarks)[], remarks: Remarks): Question {
  const { properties = {}, required = [] } = question.schema as { properties?: JsonSchema; required?: string[] };
  const added = Object.fromEntries(names.map((name) => [name, REMARKS[name].schema]));
  return {
    ...question,
    // Remarks are fields, so they are asked for in JSON.
    prose: question.prose?.always ? undefined : question.prose,
    instructions: [question.instructions, ...names.map((name) => `"${name}": ${REMARKS[name].wanted}.`)].join("\n"),
    schema: { ...question.schema, properties: { ...properties, ...added }, required: [...required, ...names] },
    parse(reply) {
      const answer = question.parse(reply);
      for (const name of names) {
        const value = (reply as Remarks)[name];
        if (typeof value !== REMARKS[name].schema.type)
          throw new InvalidReplyError(`"${name}" must be ${REMARKS[name].wanted}`);
        Object.assign(remarks, { [name]: value });
      }
      return answer;
    },
  };
}

export const judge = defineSupervisor({
  name: "judge",
  description: "A model reads the panel's answers and gives the verdict. It may send feedback and end the debate",
  options: voiceOptions.extend({
    feedback: z.boolean().default(false).describe("After each round but the last, it writes to the agents"),
    stopEarly: z.boolean().default(false).describe("After each round but the last, it may end the debate"),
    ...triggerOptions.shape,
    ...gradingOptions.shape,
  }),
  describe: (options) =>
    [
      `a model read the agents' answers as judge and gave the verdict${gradingInWords(options)}`,
      options.feedback ? "; between rounds the judge wrote feedback to the agents" : "",
      options.stopEarly ? "; the judge could end the debate after any round" : "",
      triggerInWords(options),
    ].join(""),
  create(options, context) {
    const { model, temperature, prompt = PROMPT, template } = options;
    const voice = context.voice({ model, temperature, prompt, template });
    const hasTrigger = options.maxVariance !== undefined;
    const midway: (keyof Remarks)[] = [
      ...(options.feedback ? ["feedback" as const] : []),
      ...(options.stopEarly ? ["settled" as const] : []),
    ];
    return {
      givesFeedback: options.feedback,
      check(question) {
        if (hasTrigger) requireQuantities(question);
        checkGrading(question, options);
        const taken = midway.find((name) => name in ((question.schema.properties as JsonSchema) ?? {}));
        if (taken)
          throw new InputError(`the judge needs the field "${taken}", which the task uses. Rename the task's.`);
      },
      async review(review) {
        if (hasTrigger && isIncomplete(review)) return incompletePanel(options);
        const trigger: Decision = hasTrigger
          ? varianceTrigger(columnsOf(review, review.heard), options)
          : { action: "continue" };
        const isFinal = review.isLast || trigger.action === "stop";
        if (!isFinal && midway.length === 0) return trigger;
        const remarks: Remarks = {};
        const answer = await review.ask(voice, isFinal ? undefined : withRemarks(review.question, midway, remarks));
        if (!answer) return { action: "stop" };
        const stops = trigger.action === "stop" || remarks.settled === true;
        return {
          ...trigger,
          action: stops ? "stop" : "continue",
          verdict: { ...verdictOf([...answer.opinion], review, options), text: answer.text },
          feedback: stops ? undefined : remarks.feedback?.trim(),
        };
      },
    };
  },
});
