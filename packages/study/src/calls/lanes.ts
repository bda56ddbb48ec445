import {
  canonicalJson,
  type Model,
  type PluginRegistry,
  type Provider,
  type Relay,
  splitModelId,
} from "@delibera/core";
import { type Endpoint, Pace, Server } from "./endpoint.js";
import type { RateLimit } from "./rate-limits.js";
import type { Routes } from "./routes.js";
import type { Lane, Scheduler } from "./scheduler.js";

export type Target = Pick<Model, "id" | "alias" | "settings">;

export interface LaneSettings {
  registry: PluginRegistry;
  routes: Routes;
  limits: RateLimit[];
  concurrency: number;
  env: Record<string, string | undefined>;
  /** Takes the place of every provider. */
  relay?: Relay;
}

function remembered<Value>(values: Map<string, Value>, key: string, make: () => Value): Value {
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as Value;
}

/** Sets up each model's lane on first use. Models that meet at one address share its server. */
export class Lanes {
  readonly #lanes = new Map<string, Promise<Lane>>();
  readonly #providers = new Map<string, Promise<Provider>>();
  readonly #servers = new Map<string, Server>();
  readonly #paces = new Map<string, Pace>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly settings: LaneSettings,
  ) {}

  get slowestReplyMs(): number {
    return Math.max(0, ...Array.from(this.#paces.values(), ({ slowestMs }) => slowestMs));
  }

  of(target: Target): Promise<Lane> {
    const { id, alias, settings } = target;
    return remembered(this.#lanes, JSON.stringify([id, alias, settings.context, settings.options]), async () => {
      const { routes, relay } = this.settings;
      const urls = routes.urlsOf(target);
      return this.scheduler.addLane({
        load: `${id} ${settings.context}`,
        endpoints: relay
          ? [this.#relayed(id, relay)]
          : await Promise.all((urls.length > 0 ? urls : [undefined]).map((url) => this.#endpoint(target, url))),
        limits: this.settings.limits.filter((limit) => limit.covers(target)),
      });
    });
  }

  #relayed(id: string, relay: Relay): Endpoint {
    // A try that waits behind each slot keeps the far end from idling, but may leave later than a rate limit allowed for.
    const depth = this.settings.limits.length > 0 ? 1 : 2;
    return {
      swapsModels: false,
      provider: relay,
      server: remembered(this.#servers, id, () => new Server()),
      pace: remembered(this.#paces, id, () => new Pace(this.settings.concurrency, () => depth * relay.slots(id))),
    };
  }

  async #endpoint({ id, settings }: Target, baseUrl: string | undefined): Promise<Endpoint> {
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
      server: remembered(this.#servers, address, () => new Server()),
      pace: remembered(this.#paces, `${address} ${id}`, () => new Pace(concurrency)),
    };
  }
}
