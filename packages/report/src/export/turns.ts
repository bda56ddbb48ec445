import { everyTurn, type StudyData, type Turn, type TurnStep } from "@delibera/core";
import type { Fields } from "../tables/records.js";
import type { ColumnTypes } from "./parquet.js";

export const TURN_TYPES: ColumnTypes = {
  round: "INT32",
  attempt: "INT32",
  confidence: "DOUBLE",
  inputTokens: "DOUBLE",
  outputTokens: "DOUBLE",
  cost: "DOUBLE",
  simulated: "BOOLEAN",
  legalShare: "DOUBLE",
};

/** The calls of tools that the reply under `key` made, with their outputs, as JSON. */
function toolsCalled(data: StudyData, steps: readonly TurnStep[], key?: string): string | undefined {
  const later = steps.slice(steps.findIndex((step) => step.key === key) + 1);
  const end = later.findIndex(({ kind }) => kind !== "tool");
  return end > 0 ? JSON.stringify(later.slice(0, end).map((step) => data.toolResult?.(step.key))) : undefined;
}

/** One record per call: a turn that called tools or was asked again has several. */
export function* turnRecords(data: StudyData): Generator<Fields> {
  for (const { condition, item, replicate, turns, series } of data.runs()) {
    for (const turn of everyTurn({ turns, series })) {
      const { round, agent, identity, outcome, steps, calls, model, probe, scorer } = turn;
      for (const [attempt, key] of (calls.length > 0 ? calls : [undefined]).entries()) {
        const call = key === undefined ? undefined : data.call(key);
        const isLast = attempt >= calls.length - 1;
        const { answer, text, confidence, problem, legalShare }: Partial<Turn> = isLast ? turn : {};
        const isReasked = steps.some((step) => step.key === calls[attempt + 1] && step.kind !== "call");
        const contentOf = (role: string): string | undefined =>
          call?.request.messages.findLast((message) => message.role === role)?.content;
        yield {
          condition,
          item,
          replicate,
          round,
          agent,
          attempt,
          identity,
          model: call?.reply.model ?? model,
          outcome: isLast ? outcome : call?.request.tools && !isReasked ? "tool step" : "asked again",
          answer,
          text,
          confidence,
          problem,
          call: key,
          system: contentOf("system"),
          prompt: contentOf("user"),
          reply: call?.reply.text,
          thinking: call?.reply.thinking,
          inputTokens: call?.reply.usage?.inputTokens,
          outputTokens: call?.reply.usage?.outputTokens,
          cost: call?.reply.cost,
          simulated: data.simulated,
          probe,
          scorer,
          legalShare,
          tools: toolsCalled(data, steps, key),
        };
      }
    }
  }
}
