import {
  canonicalJson,
  type Model,
  type PluginRegistry,
  type Provider,
  type Relay,
  splitModelId,
} from "@delibera/core";
import { remembered } from "@delibera/stats";
import { type Destination, ServerState, Throttle } from "./destination.js";
import type { RateLimit } from "./rate-limits.js";
import type { Routes } from "./routes.js";
import type { CallQueue, Scheduler } from "./scheduler.js";

export type Target = Pick<Model, "id" | "alias" | "settings">;

export interface CallQueueSettings {
  registry: PluginRegistry;
  routes: Routes;
  limits: RateLimit[];
  concurrency: number;
  env: Record<string, string | undefined>;
  /** Takes the place of every provider. */
  relay?: Relay;
}

/** Sets up each model's queue on first use. Models that meet at one address share its server. */
export class CallQueues {
  readonly #queues = new Map<string, Promise<CallQueue>>();
  readonly #providers = new Map<string, Promise<Provider>>();
  readonly #servers = new Map<string, ServerState>();
  readonly #throttles = new Map<string, Throttle>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly settings: CallQueueSettings,
  ) {}

  get slowestReplyMs(): number {
    return Math.max(0, ...Array.from(this.#throttles.values(), ({ slowestMs }) => slowestMs));
  }

  of(target: Target): Promise<CallQueue> {
    const { id, alias, settings } = target;
    return remembered(this.#queues, JSON.stringify([id, alias, settings.context, settings.options]), async () => {
      const { registry, routes, relay } = this.settings;
      const urls = routes.urlsOf(target);
      const { reusesLastPrompt = false, promptCache } = registry.traitsOf(id);
      return this.scheduler.addQueue({
        load: `${id} ${settings.context}`,
        isSorted: reusesLastPrompt,
        cache: promptCache?.(splitModelId(id).name),
        destinations: relay
          ? [this.#relayed(id, relay)]
          : await Promise.all((urls.length > 0 ? urls : [undefined]).map((url) => this.#destination(target, url))),
        limits: this.settings.limits.filter((limit) => limit.covers(target)),
      });
    });
  }

  #relayed(id: string, relay: Relay): Destination {
    // A try that waits behind each slot keeps the far end from idling, but may leave later than a rate limit allowed for.
    const depth = this.settings.limits.length > 0 ? 1 : 2;
    return {
      swapsModels: false,
      provider: relay,
      server: remembered(this.#servers, id, () => new ServerState()),
      throttle: remembered(
        this.#throttles,
        id,
        () => new Throttle(this.settings.concurrency, () => depth * relay.slots(id)),
      ),
    };
  }

  async #destination({ id, settings }: Target, baseUrl: string | undefined): Promise<Destination> {
    const { registry, env, concurrency } = this.settings;
    const name = splitModelId(id).provider;
    const provider = await remembered(this.#providers, canonicalJson([name, settings.options, baseUrl]), () =>
      registry.create(registry.select("provider", { [name]: settings.options }), { baseUrl, env }),
    );
    const { address = `${name} ${baseUrl}`, swapsModels } = provider;
    return {
      // Read once, because the scheduler asks for it at every call.
      swapsModels: swapsModels === true,
      provider,
      server: remembered(this.#servers, address, () => new ServerState()),
      throttle: remembered(this.#throttles, `${address} ${id}`, () => new Throttle(concurrency)),
    };
  }
}
