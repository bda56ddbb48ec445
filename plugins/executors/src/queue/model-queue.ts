import { AttemptError, type Reply, StoppedError, type Trial } from "@delibera/core";
import { type Job, type JobsOptions, Queue, QueueEvents } from "bullmq";
import { type Connection, PREFIX } from "./connection.js";
import { JOB_FORMAT, type JobData, outcomeSchema, queueNameOf } from "./jobs.js";

/** How long a reply waits for a coordinator that has died, in seconds. */
const KEPT = { age: 7 * 86_400 };
const JOB_OPTIONS: JobsOptions = { removeOnComplete: KEPT, removeOnFail: KEPT };
/** Events carry whole replies, so few are kept. Any that are missed are made up for by `recheck`. */
const EVENTS_KEPT = 2000;

const lost = (message: string): AttemptError =>
  new AttemptError({ fault: "transient", message, mayBeBilled: true, isExcused: true });

/** Tells one waiting try that its job may have changed. A wake-up that comes early is kept for the next wait. */
class Wakeup {
  reply?: Reply;
  #woken!: Promise<void>;
  wake!: () => void;

  constructor() {
    this.#reset();
  }

  async next(): Promise<void> {
    await this.#woken;
    this.#reset();
  }

  #reset(): void {
    this.#woken = new Promise((resolve) => {
      this.wake = resolve;
    });
  }
}

/** The coordinator's end of one model's queue. */
export class ModelQueue {
  readonly #queue: Queue<JobData>;
  readonly #events: QueueEvents;
  readonly #wakeups = new Map<string, Wakeup>();

  /** `study` keeps apart two studies that ask the same call. `since` is Redis's time. */
  constructor(
    private readonly connection: Connection,
    model: string,
    private readonly study: string,
    since: number,
  ) {
    const shared = { connection: connection.redis, prefix: PREFIX };
    this.#queue = new Queue(queueNameOf(model), { ...shared, streams: { events: { maxLen: EVENTS_KEPT } } });
    this.#events = new QueueEvents(queueNameOf(model), { ...shared, lastEventId: `${since - 1}-0` });
    // The connection reports outages, and a command that fails says so to its caller.
    this.#queue.on("error", () => {});
    this.#events.on("error", () => {});
    const wake = ({ jobId }: { jobId: string }): void => this.#wakeups.get(jobId)?.wake();
    this.#events.on("failed", wake).on("duplicated", wake);
    this.#events.on("completed", ({ jobId, returnvalue }) => {
      const wakeup = this.#wakeups.get(jobId);
      const outcome = wakeup && outcomeSchema.safeParse(returnvalue).data;
      // A failure may be that of an earlier try, so it is read from the job itself.
      if (outcome && "reply" in outcome) wakeup.reply = outcome.reply;
      wakeup?.wake();
    });
  }

  get outstanding(): number {
    return this.#wakeups.size;
  }

  /** The try that an earlier run left on the queue, if any. */
  async leftOver(key: string): Promise<Trial | undefined> {
    return (await this.#command(this.#queue.getJob(this.#idOf(key))))?.data;
  }

  /** Has every waiting try look at its job, which a restart of Redis may have lost. */
  recheck(): void {
    for (const wakeup of this.#wakeups.values()) wakeup.wake();
  }

  /** Once `signal` is aborted, a job that no worker has begun is withdrawn. */
  async send(trial: Trial, signal: AbortSignal, abandoned: AbortSignal): Promise<Reply> {
    const id = this.#idOf(trial.key);
    const wakeup = new Wakeup();
    this.#wakeups.set(id, wakeup);
    try {
      let reply: Reply | undefined;
      while (!reply) {
        signal.throwIfAborted();
        // A job that an earlier run left stays as it is, and is waited for in place of this one.
        const adding = this.#queue.add("call", { format: JOB_FORMAT, ...trial }, { ...JOB_OPTIONS, jobId: id });
        reply = await this.#follow(await this.#command(adding), wakeup, signal);
      }
      // The reply's commit is queued before the next tick, so the study has the reply before Redis loses it.
      if (!abandoned.aborted) process.nextTick(setImmediate, () => this.#queue.remove(id).catch(() => {}));
      return reply;
    } finally {
      this.#wakeups.delete(id);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#events.close(), this.#queue.close()]);
  }

  /** Returns nothing for a failure from an earlier run, which says nothing about the present. */
  async #follow(added: Job<JobData>, wakeup: Wakeup, signal: AbortSignal): Promise<Reply | undefined> {
    const id = added.id as string;
    for (;;) {
      await wakeup.next();
      if (wakeup.reply) return wakeup.reply;
      const job = await this.#command(this.#queue.getJob(id));
      if (!job) throw lost("Redis lost the call");
      const remove = (): Promise<number> => this.#command(this.#queue.remove(id));
      if (!job.finishedOn) {
        if (signal.aborted && !job.processedOn && (await remove())) throw signal.reason;
        continue;
      }
      const outcome = outcomeSchema.safeParse(job.returnvalue).data;
      if (outcome && "reply" in outcome) return outcome.reply;
      await remove();
      if (job.timestamp !== added.timestamp) return undefined;
      if (outcome) throw new AttemptError(outcome.failure);
      if (/stalled/.test(job.failedReason)) throw lost("its worker stopped answering");
      const message = `a worker returned no usable outcome${job.failedReason ? `: ${job.failedReason}` : "."}`;
      throw new AttemptError({ fault: "request", message, mayBeBilled: true });
    }
  }

  #idOf(key: string): string {
    return `${key}-${this.study}`;
  }

  /** A full or read-only Redis stops the run, resumably. */
  #command<Result>(command: Promise<Result>): Promise<Result> {
    return command.catch((error) => {
      throw new StoppedError(`Redis at ${this.connection.address} failed: ${this.connection.describe(error)}`);
    });
  }
}
