import { type BatchResult, finalError, StoppedError } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import type { BatchState, Order } from "./batch-state.js";

const isThrottled = (result: BatchResult): boolean =>
  result.state === "failed" && result.error.fault === "throttled" && !result.error.mayBeBilled;

/** Records a batch's results and removes its order. Returns the error that should end the run, if any. */
export function recordResults(state: BatchState, order: Order, results: Map<string, BatchResult>): Error | undefined {
  const { model } = order.calls[0].request;
  // A vendor caps the tokens that an account may have queued, and would refuse the same batch for ever.
  const isTooLarge = order.calls.length > 1 && results.size > 0 && [...results.values()].every(isThrottled);
  if (isTooLarge) state.setLimit(model, Math.ceil(order.calls.length / 2));
  let stop: Error | undefined;
  for (const call of isTooLarge ? [] : order.calls) {
    const result = results.get(call.key) ?? { state: "unanswered", reason: "missing" };
    const record = state.record(call.key);
    const fail = (problem: string, billed?: typeof call): void =>
      state.setRecord(call.key, { ...record, failures: record.failures + 1, problem, billed });
    if (result.state === "answered") state.setRecord(call.key, { ...record, reply: result.reply, billed: call });
    else if (result.state === "failed") {
      const { error } = result;
      const billed = error.mayBeBilled ? call : undefined;
      const final = finalError(model, error);
      const { message, isPromptSpecific, isCauseUnknown } = error;
      const refusal = { message, isPromptSpecific, isCauseUnknown };
      if (!final) fail(message, billed);
      else if (isPromptSpecific || isCauseUnknown) state.setRecord(call.key, { ...record, refusal, billed });
      else {
        state.setRecord(call.key, { ...record, billed });
        stop ??= final;
      }
    } else if (result.reason === "cancelled") stop ??= new StoppedError(`A batch for ${model} was cancelled.`);
    else if (result.reason === "expired") fail("its batch expired");
    else fail("its batch had no result for it", call);
  }
  state.removeOrder(order);
  return stop;
}

/** Such as "10 answered, 2 expired". */
export function tally(results: Map<string, BatchResult>): string {
  const byState = groupBy(results.values(), (result) => (result.state === "unanswered" ? result.reason : result.state));
  return Array.from(byState, ([state, { length }]) => `${length} ${state}`).join(", ");
}
