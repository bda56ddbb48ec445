import {
  type Call,
  canonicalJson,
  type Executor,
  messageOf,
  type PluginRegistry,
  type Provider,
  type Reply,
  StoppedError,
  splitModelId,
} from "@delibera/core";
import PQueue from "p-queue";

/** How calls are carried. None of it is part of the experiment, so it may change between runs. */
export interface ExecutionSettings {
  /** The cap on calls in flight. */
  concurrency: number;
  baseUrl?: string;
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

/** Carries calls in this process, under one cap. */
export class LocalExecutor implements Executor {
  readonly #queue: PQueue;
  readonly #providers = new Map<string, Promise<Provider>>();

  constructor(
    private readonly registry: PluginRegistry,
    private readonly settings: ExecutionSettings,
  ) {
    this.#queue = new PQueue({ concurrency: settings.concurrency });
  }

  ask({ request }: Call): Promise<Reply> {
    return this.#queue.add(async () => {
      this.settings.signal.throwIfAborted();
      const provider = await this.#providerFor({ [splitModelId(request.model).provider]: request.settings.options });
      const started = performance.now();
      try {
        const reply = await provider.complete(request, AbortSignal.any([this.settings.signal]));
        return { ...reply, milliseconds: Math.round(performance.now() - started) };
      } catch (error) {
        throw new StoppedError(`${request.model}: ${messageOf(error)}`, { cause: error });
      }
    });
  }

  #providerFor(reference: Record<string, unknown>): Promise<Provider> {
    const key = canonicalJson(reference) + Object.keys(reference)[0];
    const provider =
      this.#providers.get(key) ?? this.registry.create(this.registry.select("provider", reference), this.settings);
    this.#providers.set(key, provider);
    return provider;
  }
}
