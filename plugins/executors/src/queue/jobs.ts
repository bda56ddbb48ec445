import { modelSettings, type Reply, type ToolDefinition, type Trial, type Usage } from "@delibera/core";
import { z } from "zod";

/** Goes up when a job or an outcome changes its meaning. */
export const JOB_FORMAT = 2;
const LONGEST_TIMEOUT_MS = 86_400_000;

/** One queue for each model. A queue's name may not hold a colon, as Ollama's tags do. */
export const queueNameOf = (model: string): string => encodeURIComponent(model);

export type JobData = Trial & { format: typeof JOB_FORMAT };

const record = z.record(z.string(), z.unknown());

const shownMessage = z.strictObject({
  section: z.string(),
  role: z.string().nullable(),
  identity: z.string().nullable(),
  answer: z.string(),
});

const letteredOptions = z.strictObject({
  options: z.array(z.union([z.string(), z.number()])),
  dimension: z.string().optional(),
  system: z.string(),
  schema: record,
});

const toolCall = z.strictObject({ id: z.string(), name: z.string(), arguments: z.union([record, z.string()]) });

const chatMessage = z.union([
  z.strictObject({ role: z.enum(["system", "user"]), content: z.string() }),
  z.strictObject({
    role: z.literal("assistant"),
    content: z.string(),
    toolCalls: z.array(toolCall).optional(),
    native: z.strictObject({ model: z.string(), parts: z.array(z.unknown()) }).optional(),
  }),
  z.strictObject({ role: z.literal("tool"), content: z.string(), call: toolCall.omit({ arguments: true }) }),
]);

const toolDefinition = z.strictObject({
  name: z.string(),
  description: z.string(),
  // Passed on as it is, since the model is shown the keys in their order.
  parameters: z.custom<ToolDefinition["parameters"]>((value) => record.safeParse(value).success),
});

export const jobSchema: z.ZodType<JobData> = z.strictObject({
  format: z.literal(JOB_FORMAT),
  key: z.string(),
  request: z.strictObject({
    model: z.string(),
    settings: modelSettings,
    messages: z.array(chatMessage),
    schema: record.optional(),
    tools: z.array(toolDefinition).optional(),
    seed: z.int(),
    shown: z.array(shownMessage).optional(),
    lettered: letteredOptions.optional(),
    proseFields: record.optional(),
    cache: z.strictObject({ key: z.string(), marks: z.array(z.int().min(0)).max(4) }).optional(),
  }),
  timeouts: z.int().min(0),
  timeoutMs: z.number().positive().max(LONGEST_TIMEOUT_MS).optional(),
  fallbackReason: z.string().optional(),
  providerCode: z.string().optional(),
});

const amount = z.number().min(0);
const flag = z.boolean().optional();
const usageSchema: z.ZodType<Usage> = z.looseObject({ inputTokens: amount, outputTokens: amount });

const replySchema: z.ZodType<Reply> = z.looseObject({
  ending: z.enum(["complete", "truncated", "refused"]),
  text: z.string(),
  model: z.string(),
  usage: usageSchema.optional(),
  cost: amount.optional(),
});

const failureSchema = z.object({
  fault: z.enum(["transient", "throttled", "quota", "auth", "request"]),
  message: z.string(),
  retryAfterMs: amount.optional(),
  mayBeBilled: flag,
  usage: usageSchema.optional(),
  isUnreachable: flag,
  isPromptSpecific: flag,
  isCauseUnknown: flag,
  timedOut: flag,
  isExcused: flag,
});

/** What a worker returns. A failed try is an outcome too, since only the coordinator decides what follows. */
export const outcomeSchema = z.union([z.object({ reply: replySchema }), z.object({ failure: failureSchema })]);
export type Outcome = z.output<typeof outcomeSchema>;
