import {
  type Call,
  type Executor,
  type Model,
  messageOf,
  ParkedError,
  type PluginRegistry,
  type Reply,
  RetriesSpentError,
  type StudyEvents,
  splitModelId,
} from "@delibera/core";
import type { StoredReplies } from "../resume/stored-replies.js";
import { GroupCommit } from "../store/group-commit.js";
import type { StudyStore } from "../store/study-store.js";
import type { Budget, CallMeter } from "./budget.js";
import { ModelWatch } from "./model-watch.js";
import type { Prices } from "./prices.js";
import { RefusalJudge, RefusedPromptError, refusalBehind, wellFormed } from "./refused-prompt.js";

export interface CallCacheSettings {
  registry: Pick<PluginRegistry, "traitsOf">;
  store: StudyStore;
  replies: StoredReplies;
  executor: Executor;
  events: StudyEvents;
  /** Aborting it stops the run. The run aborts it too, on the first error. */
  controller: AbortController;
  prices: Prices;
  budget: Budget;
  acceptModelChange?: boolean;
}

/** The deliberation that asks a call. */
interface Asker {
  /** When money is short, calls of a lower order go first, so that it buys whole deliberations. */
  order: number;
  item: string;
  /** A scorer may be removed, so its simulated replies do not mark the whole study. */
  isJudge?: boolean;
}

/**
 * Sits between the engine and any executor. It answers a key from the store, or else asks once, within the budget,
 * and checks, prices and stores the reply before anyone parses it.
 */
export class CallCache {
  made = 0;
  readonly #inFlight = new Map<string, Promise<Reply>>();
  readonly #reportedFallbacks = new Set<string>();
  readonly #refused = new Map<string, RefusedPromptError>();
  readonly #judge = new RefusalJudge();
  readonly #watch: ModelWatch;
  readonly #budget: Budget;
  readonly #commits: GroupCommit;
  #isMarkedSimulated = false;

  constructor(private readonly settings: CallCacheSettings) {
    this.#watch = new ModelWatch(settings.store, settings.events, settings.acceptModelChange);
    this.#budget = settings.budget;
    this.#commits = new GroupCommit(settings.store.texts);
  }

  /** These models took their settings in an earlier run. */
  noteAnswered(models: readonly Model[]): void {
    for (const { settings } of models) this.#judge.noteAnswer(settings);
  }

  /** The calls that are asked and not yet answered. */
  get outstanding(): number {
    return this.#inFlight.size;
  }

  async ask(call: Call, asker: Asker): Promise<Reply> {
    const { store, controller } = this.settings;
    const known = this.#inFlight.get(call.key) ?? store.calls.reply(call.key) ?? this.#reuse(call, asker);
    if (known) return known;
    controller.signal.throwIfAborted();
    if (this.#refused.has(call.key)) throw this.#refused.get(call.key);
    const reply = this.#askOnce(call, asker);
    this.#inFlight.set(call.key, reply);
    return reply;
  }

  /** Resolves once every call under way is stored or has failed. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#inFlight.values());
  }

  /** Called when every unfinished deliberation is parked. Throws if the budget lets none of them go on. */
  endWave(): void {
    if (this.#budget.endWave())
      this.settings.events.emit(
        "notice",
        "The budget has no room for all of this wave. A higher one needs fewer waves.",
      );
  }

  #reuse({ key }: Call, asker: Asker): Reply | undefined {
    const { replies, registry, store } = this.settings;
    const stored = replies.fromOthers(key);
    if (!stored) return undefined;
    const reply = { ...stored.reply, reused: true };
    const asked = reply.fallback?.model ?? stored.request.model;
    // Studies of format 1 hold other models' replies unmarked.
    if (registry.traitsOf(asked).isOtherModel?.(splitModelId(asked).name, reply.model)) reply.substituted = true;
    this.#watch.check(stored.request.model, reply);
    this.#markIfSimulated(reply, asker);
    store.deferred.write(() => store.calls.save(stored, reply));
    return reply;
  }

  #markIfSimulated({ simulated }: Reply, { isJudge }: Asker): void {
    if (!simulated || isJudge || this.#isMarkedSimulated) return;
    this.settings.store.setMeta("simulated", true);
    this.#isMarkedSimulated = true;
  }

  async #askOnce(call: Call, asker: Asker): Promise<Reply> {
    const { order, item } = asker;
    const { key, request } = call;
    try {
      const reply = await this.#budget.spendOn(call, order, (meter) => this.#fetch(call, asker, meter));
      this.#judge.noteAnswer(request.settings);
      return reply;
    } catch (error) {
      const refusal = refusalBehind(error);
      if (refusal && this.#judge.isPromptSpecific(refusal, request.settings, item)) {
        this.#refused.set(key, new RefusedPromptError(messageOf(error), { cause: refusal }));
        throw this.#refused.get(key);
      }
      const { controller, events } = this.settings;
      // A server may also crash on one prompt, each time that it is sent.
      const mayBeItsPrompt =
        refusal || (error instanceof RetriesSpentError && this.#judge.hasAnswered(request.settings));
      if (mayBeItsPrompt && !controller.signal.aborted)
        events.emit("notice", `The request that failed is for item ${JSON.stringify(item)}.`);
      // At once, and not when the rest of the round has come in.
      if (!(error instanceof ParkedError)) controller.abort(error);
      throw error;
    } finally {
      this.#inFlight.delete(key);
    }
  }

  async #fetch(call: Call, asker: Asker, meter?: CallMeter): Promise<Reply> {
    const { store, executor, events, prices } = this.settings;
    const { key, request } = call;
    const answered = await executor.ask({ ...call, request: wellFormed(request) }, meter);
    const reply = { ...answered, cost: prices.costOf(request.model, answered) };
    try {
      this.#watch.check(request.model, reply);
    } catch (error) {
      // A batch's reply stays with its executor, and the budget holds room for it in every run.
      if (!reply.batched) meter?.discarded(reply);
      throw error;
    }
    this.#markIfSimulated(reply, asker);
    const save = (): void => store.calls.save(call, reply);
    if (reply.simulated) store.deferred.write(save);
    else await this.#commits.write(save);
    this.made++;
    if (reply.fallback && !this.#reportedFallbacks.has(reply.fallback.model)) {
      this.#reportedFallbacks.add(reply.fallback.model);
      events.emit("notice", `Fell back to ${reply.fallback.model}, because ${reply.fallback.reason}`);
    }
    events.emit("call.completed", { key, reply });
    return reply;
  }
}
