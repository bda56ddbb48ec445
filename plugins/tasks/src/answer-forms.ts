import {
  InvalidReplyError,
  type JsonForm,
  type JsonSchema,
  type ProseForm,
  type Question,
  readConfidence,
} from "@delibera/core";
import { z } from "zod";
import { type ProseSettings, proseOptions, requireText } from "./prose.js";
import {
  confidenceField,
  describeFields,
  explanationField,
  explanationIn,
  explanationOption,
  fieldsOf,
  objectSchema,
  readReply,
} from "./reply.js";

/** The options of a task with one answer. */
export const answerOptions = {
  confidence: z.boolean().default(false).describe("Also asks how sure the model is, from 0 to 100"),
  explanation: explanationOption.default(600),
  ...proseOptions,
};

type AnswerSettings = ProseSettings & { confidence: boolean; explanation: number };

/** A task's one answer, as JSON, prose and a follow-up ask for it. */
interface AnswerField {
  /** What is asked about, such as the choices. It stands before the instruction. */
  preamble?: { json: string; prose: string };
  /** Completes "End your reply with". */
  ending: string;
  /** `shown` holds the `answer` of each message in the prompt. */
  extract(reply: string, shown: unknown[]): Float64Array | undefined;
  description: string;
  schema: JsonSchema;
  parse(json: unknown): Float64Array;
}

const CONFIDENCE_LINE =
  'After it, add a last line "Confidence: N%", where N is the chance that your answer is right, from 0 to 100.';
/** A schema forces some answer, so a model that gave none must be able to say so. */
const ANSWERED = '"answered": true if your reply gave an answer of your own, and false if it gave none.';
const answeredReply = fieldsOf({ answered: z.boolean().optional() });

function answersIn(shown: readonly string[]): unknown[] {
  return shown.flatMap((json) => {
    try {
      return [JSON.parse(json).answer];
    } catch {
      return [];
    }
  });
}

/** Undefined unless the settings ask for prose. A follow-up asks only for what the prose left unclear. */
function proseForm(settings: AnswerSettings, field: AnswerField): ProseForm | undefined {
  if (settings.reply !== "prose") return undefined;
  const asksConfidence = settings.confidence;
  const request = `Explain your reasoning. End your reply with ${field.ending}.${asksConfidence ? ` ${CONFIDENCE_LINE}` : ""}`;
  return {
    always: true,
    instructions: [field.preamble?.prose, settings.instruction ?? request].filter(Boolean).join("\n\n"),
    parse(reply, shown) {
      const text = requireText(reply);
      const opinion = field.extract(text, answersIn(shown));
      const stated = (asksConfidence && opinion ? readConfidence(text) : null) ?? undefined;
      const lacksConfidence = asksConfidence && stated === undefined;
      if (opinion && !lacksConfidence) return { opinion, text, confidence: stated };
      const confidence = confidenceField(lacksConfidence);
      const fields = [...(opinion ? [] : [field.description, ANSWERED]), ...confidence.instructions];
      const wanted = opinion ? "your confidence in that answer" : "the final answer of that reply, as it stands";
      return {
        instructions: `Now give only ${wanted}. ${describeFields(fields)}`,
        schema: objectSchema({
          ...(!opinion && { answer: field.schema, answered: { type: "boolean" } }),
          ...confidence.properties,
        }),
        parse(json) {
          if (readReply(answeredReply, json).answered === false) throw new InvalidReplyError("it gives no answer");
          const notes = { completedByFollowUps: 1 };
          return { opinion: opinion ?? field.parse(json), text, confidence: confidence.read(json), notes };
        },
      };
    },
  };
}

/** A reply in JSON whose field `answer` stands between any explanation and any confidence. */
function jsonForm(settings: AnswerSettings, field: AnswerField): JsonForm {
  const explained = explanationField(settings.explanation);
  const confidence = confidenceField(settings.confidence);
  const fields = describeFields([...explained.instructions, field.description, ...confidence.instructions]);
  return {
    instructions: [field.preamble?.json, fields].filter(Boolean).join("\n\n"),
    schema: objectSchema({ ...explained.properties, answer: field.schema, ...confidence.properties }),
    parse: (json) => ({ opinion: field.parse(json), text: explanationIn(json), confidence: confidence.read(json) }),
  };
}

export function answerForms(settings: AnswerSettings, field: AnswerField): Pick<Question, keyof JsonForm | "prose"> {
  return { ...jsonForm(settings, field), prose: proseForm(settings, field) };
}
