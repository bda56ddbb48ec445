import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { hostname } from "node:os";
import {
  backOff,
  finalError,
  InputError,
  type LocalCarrier,
  messageOf,
  ProviderError,
  parseSettings,
  type StudyEvents,
} from "@delibera/core";
import { sum } from "@delibera/stats";
import { Worker } from "bullmq";
import { Connection, PREFIX, REMINDER_MS } from "./connection.js";
import { type JobData, jobSchema, type Outcome, queueNameOf } from "./jobs.js";
import { SILENCE_MS, WorkerList } from "./worker-list.js";

export interface ServiceSettings {
  url: string;
  models: readonly string[];
  /** Stands for the code of a model's provider plugin. */
  providerCodeOf(model: string): string;
  concurrency: number;
  local: Pick<LocalCarrier, "attempt">;
  events: StudyEvents;
  signal: AbortSignal;
}

const HEARTBEAT_MS = SILENCE_MS / 5;

/** The worker's end of one model's queue. */
class ModelWorker {
  answered = 0;
  /** After `drain`, it resolves once Redis has every outcome. */
  handedOver?: Promise<void>;
  readonly #name = `${hostname()}-${randomBytes(3).toString("hex")}`;
  readonly #workerList: WorkerList;
  readonly #worker: Worker<unknown, Outcome>;
  readonly #heartbeat: NodeJS.Timeout;
  readonly #answering = new Set<Promise<Outcome>>();
  #isFailing = false;
  #pauses = 0;
  #pauseTimer?: NodeJS.Timeout;
  #quietUntil = 0;

  constructor(
    private readonly connection: Connection,
    private readonly model: string,
    private readonly settings: ServiceSettings,
  ) {
    this.#workerList = new WorkerList(connection, model);
    this.#worker = new Worker(queueNameOf(model), ({ data }) => this.#take(data), {
      connection: connection.redis,
      prefix: PREFIX,
      concurrency: settings.concurrency,
      lockDuration: SILENCE_MS,
      lockRenewTime: 2 * HEARTBEAT_MS,
      stalledInterval: HEARTBEAT_MS,
      runRetryDelay: HEARTBEAT_MS,
      // A dead worker's request may be billed, so the coordinator must know of it before it is sent again.
      maxStalledCount: 0,
    });
    this.#worker.on("error", (error) => {
      if (connection.isUp && !("syscall" in error)) this.#report(`Redis: ${connection.describe(error)}`);
    });
    this.#heartbeat = setInterval(this.#announce, HEARTBEAT_MS);
    connection.redis.on("ready", this.#announce);
    this.#announce();
  }

  /** Takes no more jobs, and resolves once those that it has are answered. */
  async drain(): Promise<void> {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#pauseTimer);
    this.connection.redis.off("ready", this.#announce);
    this.#workerList.leave(this.#name).catch(() => {});
    this.handedOver = this.#worker.pause().catch(() => {});
    while (this.#answering.size > 0) await Promise.allSettled(this.#answering);
  }

  close(): Promise<void> {
    // A gentle close never ends while Redis is down.
    return this.#worker.close(true);
  }

  readonly #announce = (): Promise<void> | undefined => {
    if (!this.connection.isUp || this.settings.signal.aborted) return;
    const entry = {
      name: this.#name,
      slots: this.settings.concurrency,
      providerCode: this.settings.providerCodeOf(this.model),
      isFailing: this.#isFailing,
    };
    return this.#workerList.announce(entry).catch(() => {});
  };

  #take(data: unknown): Promise<Outcome> {
    const outcome = this.#answer(data).finally(() => this.#answering.delete(outcome));
    this.#answering.add(outcome);
    return outcome;
  }

  async #answer(data: unknown): Promise<Outcome> {
    try {
      const reply = await this.settings.local.attempt(this.#read(data));
      this.answered++;
      this.#pauses = 0;
      if (this.#isFailing) {
        this.#isFailing = false;
        this.#announce();
      }
      return { reply };
    } catch (thrown) {
      const error =
        thrown instanceof ProviderError
          ? thrown
          : new ProviderError("request", messageOf(thrown), { mayBeBilled: true });
      this.#report(`${this.model}: ${error.message}`);
      const isFinal = finalError(this.model, error) !== undefined;
      const message = isFinal ? `on the worker at ${hostname()}: ${error.message}` : error.message;
      const isExcused = !isFinal && error.fault === "transient" && (await this.#pauseIfOthersWork());
      return { failure: { ...error, message, isExcused } };
    }
  }

  #read(data: unknown): JobData {
    try {
      const { model } = parseSettings(jobSchema, data).request;
      if (model !== this.model) throw new Error(`it asks for ${model}.`);
      // As it came, since parsing reorders keys.
      return data as JobData;
    } catch (error) {
      throw new ProviderError(
        "request",
        `a job was refused: ${messageOf(error)} Use one version of Delibera on all machines.`,
      );
    }
  }

  /**
   * A worker whose server is down fails fastest, so it would draw every job and use up its tries.
   * While another worker succeeds, this one pauses, and its failures do not count against the calls.
   */
  async #pauseIfOthersWork(): Promise<boolean> {
    const wasFailing = this.#isFailing;
    this.#isFailing = true;
    if (!this.connection.isUp) return false;
    await this.#announce();
    const entries = await this.#workerList.entries().catch(() => []);
    if (!wasFailing || !entries.some(({ name, isFailing }) => name !== this.#name && !isFailing)) return false;
    if (this.#pauseTimer === undefined && !this.settings.signal.aborted) {
      void this.#worker.pause(true);
      const resume = (): void => {
        this.#pauseTimer = undefined;
        void this.#worker.resume();
      };
      this.#pauseTimer = setTimeout(resume, backOff(++this.#pauses, this.#name));
    }
    return true;
  }

  #report(problem: string): void {
    if (performance.now() < this.#quietUntil) return;
    this.#quietUntil = performance.now() + REMINDER_MS;
    this.settings.events.emit("notice", problem);
  }
}

/** Any worker of a model may take any of its calls, so all must run the same code. */
async function refuseOtherWorkersCode(
  connection: Connection,
  { models, providerCodeOf }: ServiceSettings,
): Promise<void> {
  for (const model of models) {
    const entries = await new WorkerList(connection, model).entries();
    const other = entries.find(({ providerCode }) => providerCode !== providerCodeOf(model));
    if (!other) continue;
    throw new InputError(
      `The worker ${other.name} serves ${model} with different code for its provider plugin. ` +
        "Give every worker the same plugin files and version of Delibera, or stop the others first.",
    );
  }
}

export async function serve(settings: ServiceSettings): Promise<{ answered: number }> {
  const { url, models, concurrency, events, signal } = settings;
  const connection = new Connection(url, events);
  try {
    await connection.open(signal);
    await refuseOtherWorkersCode(connection, settings);
  } catch (error) {
    connection.redis.disconnect();
    if (error === signal.reason) return { answered: 0 };
    throw error;
  }
  const workers = models.map((model) => new ModelWorker(connection, model, settings));
  events.emit("notice", `Serving ${models.join(", ")} for Redis at ${connection.address}, ${concurrency} at a time.`);
  if (!signal.aborted) await once(signal, "abort");
  await Promise.all(workers.map((worker) => worker.drain()));
  await connection.close(Promise.all(workers.map(({ handedOver }) => handedOver)), workers);
  return { answered: sum(workers.map(({ answered }) => answered)) };
}
