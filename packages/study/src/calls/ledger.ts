import type { Call, Executor, Reply, StudyEvents } from "@delibera/core";
import type { StudyStore } from "../store/study-store.js";

/** Answers a key from the store, or else asks the executor once and stores the reply before anyone parses it. */
export class Ledger {
  made = 0;
  readonly #inFlight = new Map<string, Promise<Reply>>();
  #isMarkedSimulated = false;

  constructor(
    private readonly store: StudyStore,
    private readonly executor: Executor,
    private readonly events: StudyEvents,
  ) {}

  async ask(call: Call): Promise<Reply> {
    const known = this.#inFlight.get(call.key) ?? this.store.calls.reply(call.key);
    if (known) return known;
    const reply = this.#fetch(call).finally(() => this.#inFlight.delete(call.key));
    this.#inFlight.set(call.key, reply);
    return reply;
  }

  async #fetch(call: Call): Promise<Reply> {
    const reply = await this.executor.ask(call);
    if (reply.simulated && !this.#isMarkedSimulated) {
      this.store.setMeta("simulated", true);
      this.#isMarkedSimulated = true;
    }
    this.store.calls.save(call, reply);
    this.made++;
    this.events.emit("call.completed", { key: call.key, reply });
    return reply;
  }
}
