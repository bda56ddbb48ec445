import {
  type BatchCall,
  backOff,
  type Call,
  chainOf,
  type Executor,
  type ExecutorContext,
  finalError,
  InputError,
  linkOf,
  type Meter,
  type Model,
  nextFallback,
  ParkedError,
  ProviderError,
  type Reply,
  retriesSpent,
  StoppedError,
} from "@delibera/core";
import { groupBy } from "@delibera/stats";
import { z } from "zod";
import { BatchClient, type BatchProvider, describeOrder } from "./batch-client.js";
import { BatchState, type CallRecord, type Order } from "./batch-state.js";
import { recordResults, tally } from "./results.js";

export const batchOptions = z.strictObject({
  wait: z.boolean().default(true).describe("False stops the run, resumably, while batches are out"),
  submit: z.boolean().default(true).describe("False only collects earlier batches, and makes other calls directly"),
  drop: z.boolean().default(false).describe("Forgets the batches that are out, and asks their calls again"),
});

/** A call that waits for the next wave. */
interface Ready {
  call: BatchCall;
  provider: BatchProvider;
  alias?: string;
}

/** Parks every call that is ready, submits them as a wave, and answers from the results when they are asked again. */
export class BatchExecutor implements Executor {
  readonly #state: BatchState;
  readonly #client: BatchClient;
  /** The models that go in batches. */
  readonly #batched = new Set<string>();
  readonly #ready = new Map<string, Ready>();
  readonly #orders = new Set<Order>();
  /** The keys of all the calls in those orders. */
  readonly #out = new Set<string>();
  /** By model, the size to try first after the vendor has refused a larger batch. */
  readonly #firstSizes = new Map<string, number>();
  /** Thrown once the replies that came with it are stored. */
  #stop?: Error;

  constructor(
    private readonly options: z.output<typeof batchOptions>,
    private readonly context: ExecutorContext,
  ) {
    this.#state = new BatchState(context.shelf);
    this.#client = new BatchClient(this.#state, context);
    context.events.on("call.completed", this.#forget);
  }

  async prepare(models: readonly Model[]): Promise<void> {
    const { local, events } = this.context;
    await local.prepare(models);
    const orders = this.#state.orders();
    const drop = (calls: readonly BatchCall[]): void => {
      for (const call of calls) this.#state.setRecord(call.key, { failures: 0, billed: call });
    };
    // Replies that cannot be stored, such as those of another model than the one asked for, would stop every later run.
    if (this.options.drop && orders.length === 0) drop(this.#state.billed());
    for (const order of orders) {
      if (!this.options.drop) this.#track(order);
      else {
        drop(order.calls);
        this.#state.removeOrder(order);
        events.emit("notice", `Dropped the batch of ${describeOrder(order)}. The vendor may still bill it.`);
      }
    }
    if (!this.options.submit) return;
    const direct = new Set<string>();
    for (const model of models.flatMap(chainOf))
      ((await this.#providerOf(model)) ? this.#batched : direct).add(model.id);
    if (direct.size === 0) return;
    const lack = `No batch API serves ${[...direct].join(", ")}`;
    if (this.#batched.size === 0) throw new InputError(`${lack}. Run without --batch.`);
    events.emit("notice", `${lack}, so those calls are made directly.`);
  }

  isBatched({ key, request, fallback }: Call): boolean {
    if (this.#out.has(key) || [request.model, ...fallback].every((model) => this.#batched.has(model))) return true;
    return this.#state.record(key).reply !== undefined;
  }

  owed(): BatchCall[] {
    return [...[...this.#orders].flatMap(({ calls }) => calls), ...this.#state.billed()];
  }

  async ask(call: Call, meter?: Meter): Promise<Reply> {
    const { key } = call;
    if (this.#out.has(key) || this.#ready.has(key)) throw new ParkedError();
    const record = this.#state.record(key);
    if (record.reply) return { ...record.reply, fallback: record.fallback };
    if (record.billed) await this.#countAsLost(key, record, meter);
    if (record.refusal) {
      this.#state.removeRecord(key);
      const model = record.fallback?.model ?? call.request.model;
      throw finalError(model, new ProviderError("request", record.refusal.message, record.refusal));
    }
    const { fallback } = this.#afterFailures(call, record);
    const link = linkOf(call, fallback);
    const provider = this.#batched.has(link.id) && (await this.#providerOf(link));
    if (!provider) return this.context.local.ask(call, meter, fallback);
    this.#ready.set(key, { call: { key, request: link.request }, provider, alias: link.alias });
    throw new ParkedError();
  }

  async settle(): Promise<void> {
    const waits = this.options.wait && this.options.submit;
    if (this.#stop) throw this.#stop;
    await this.#submitWave();
    const waitedFor = this.#orders.size;
    await this.#collectEnded();
    if (!waits && waitedFor > 0 && this.#orders.size === waitedFor) throw new StoppedError(this.#status);
    if (!waits || this.#orders.size === 0) return;
    this.context.events.emit("notice", `${this.#status} Waiting. It is safe to stop, and to collect in a later run.`);
    for (let polls = 1; this.#orders.size > 0 && !this.#stop; polls++) {
      await this.#client.pause(backOff(polls, "poll"));
      await this.#collectEnded();
    }
  }

  async close(): Promise<void> {
    this.context.events.off("call.completed", this.#forget);
  }

  get #status(): string {
    const [batches, calls] = [this.#orders.size, this.#out.size];
    return `${calls} ${calls > 1 ? "calls are" : "call is"} out in ${batches} ${batches > 1 ? "batches" : "batch"}.`;
  }

  /** The study has the reply now. */
  readonly #forget = ({ key }: { key: string }): void => this.#state.removeRecord(key);

  async #providerOf(model: Model): Promise<BatchProvider | undefined> {
    return (await this.context.local.providersOf(model)).find((one): one is BatchProvider => one.batch !== undefined);
  }

  /** A request with no result may have been billed, and the budget must have room for it a second time. */
  async #countAsLost(key: string, record: CallRecord, meter?: Meter): Promise<void> {
    meter?.abandoned();
    record.billed = undefined;
    this.#state.setRecord(key, record);
    await meter?.reserve();
  }

  /** Moves a call whose retries are spent to its next model, or gives up on it until the next run. */
  #afterFailures(call: Call, record: CallRecord): CallRecord {
    const { key } = call;
    const { fallback } = record;
    // Arms that share a call may have different chains.
    if (fallback && !call.fallback.includes(fallback.model)) {
      this.#state.removeRecord(key);
      return { failures: 0 };
    }
    const spent = retriesSpent(linkOf(call, fallback).id, record, this.context.retries);
    if (!this.options.submit || !spent) return record;
    const next = { failures: 0, fallback: nextFallback(call, spent, fallback) };
    if (!next.fallback) {
      this.#state.removeRecord(key);
      this.#stop ??= spent;
      throw new ParkedError();
    }
    this.#state.setRecord(key, next);
    return next;
  }

  #track(order: Order): void {
    this.#orders.add(order);
    for (const { key } of order.calls) this.#out.add(key);
  }

  /** Calls beyond a model's limit are asked again after this wave. */
  async #submitWave(): Promise<void> {
    for (const [provider, ready] of groupBy([...this.#ready.values()], ({ provider }) => provider)) {
      for (const calls of provider.batch.split(ready.map(({ call }) => call)))
        await this.#submit(provider, calls, this.#ready.get(calls[0].key)?.alias);
    }
    this.#ready.clear();
  }

  /** Submits as many of one model's calls as the account's queue takes, halving them while the vendor refuses. */
  async #submit(provider: BatchProvider, calls: BatchCall[], alias?: string): Promise<void> {
    const { model } = calls[0].request;
    const out = [...this.#orders].flatMap((order) =>
      order.calls[0].request.model === model ? order.calls : [],
    ).length;
    const room = Math.min(this.#state.limitOf(model) - out, this.#firstSizes.get(model) ?? calls.length);
    for (let size = Math.min(room, calls.length); size > 0; size = Math.ceil(size / 2)) {
      const order = await this.#client.submit(provider, calls.slice(0, size), alias);
      if (order !== "too large") {
        // Twice as many, since a vendor may also refuse every size for a while.
        if (size < calls.length) this.#firstSizes.set(model, 2 * size);
        return this.#track(order);
      }
      // There is room again when those have ended.
      if (out > 0) return;
      this.context.events.emit("notice", `The vendor's queue has no room for ${size} calls to ${model}. Trying half.`);
    }
  }

  async #collectEnded(): Promise<void> {
    for (const order of this.#orders) {
      const results = await this.#client.fetchResults(order);
      if (results === "running") continue;
      if (results === "absent") this.#state.removeOrder(order);
      else {
        this.context.events.emit("notice", `Batch ${this.#state.idOf(order)} has ended: ${tally(results)}.`);
        const stop = recordResults(this.#state, order, results);
        if (this.options.submit) this.#stop ??= stop;
      }
      this.#orders.delete(order);
      for (const { key } of order.calls) this.#out.delete(key);
    }
  }
}
