import { type Executor, type Plugin, type PluginReference, PluginRegistry } from "@delibera/core";
import type { Experiment } from "@delibera/scenario";
import {
  Budget,
  CallCache,
  type CallCacheSettings,
  createExecutor,
  type ExecutionSettings,
  LocalExecutor,
  openStores,
  type PriceOverrides,
  Prices,
  StoredReplies,
  type StudyServices,
  StudyStore,
  ToolRunner,
} from "@delibera/study";
import { Container, type ServiceIdentifier } from "inversify";
import { builtInPlugins } from "./built-in-plugins.js";
import { VERSION } from "./package-root.js";

const PLUGIN = Symbol("plugin");
const EXECUTOR = Symbol("executor");
const REUSED_STUDIES = Symbol("reused studies");

export interface StudySetup
  extends Omit<ExecutionSettings, "signal">,
    Pick<CallCacheSettings, "controller" | "acceptModelChange">,
    Pick<StudyServices, "budget" | "keepGoing" | "playRules"> {
  folder: string;
  prices?: PriceOverrides;
  /** The studies to take stored replies from. */
  reuse: readonly string[];
  /** The default carries calls in this process. */
  executor?: PluginReference;
}

/** Binds one study's services. `opened` lists those that hold something, in the order in which they were made. */
function bindStudy(study: Container, setup: StudySetup, experiment: Experiment, opened: ServiceIdentifier[]): void {
  const { signal } = setup.controller;
  const closing = <Service>(id: ServiceIdentifier, service: Service): Service => {
    opened.push(id);
    return service;
  };
  study
    .bind(Prices)
    .toResolvedValue((registry: PluginRegistry) => new Prices(registry, setup.prices), [PluginRegistry]);
  study
    .bind(LocalExecutor)
    .toResolvedValue(
      (registry: PluginRegistry) => closing(LocalExecutor, new LocalExecutor(registry, { ...setup, signal })),
      [PluginRegistry],
    )
    .onDeactivation((local) => local.close());
  study
    .bind<StudyStore[]>(REUSED_STUDIES)
    .toResolvedValue(async () => closing(REUSED_STUDIES, await openStores(setup.reuse)))
    .onDeactivation((stores) => {
      for (const store of stores) store.close();
    });
  study
    .bind(StudyStore)
    .toResolvedValue(() => closing(StudyStore, StudyStore.create(setup.folder)))
    .onDeactivation((store) => store.close());
  study
    .bind(StoredReplies)
    .toResolvedValue(
      (others: StudyStore[], store: StudyStore, registry: PluginRegistry) =>
        new StoredReplies(store, others, experiment, registry),
      [REUSED_STUDIES, StudyStore, PluginRegistry],
    );
  study
    .bind<Executor>(EXECUTOR)
    .toResolvedValue(
      async (registry: PluginRegistry, local: LocalExecutor, store: StudyStore, reused: StudyStore[]) =>
        closing(EXECUTOR, await createExecutor(registry, local, store, { ...setup, signal, reused })),
      [PluginRegistry, LocalExecutor, StudyStore, REUSED_STUDIES],
    )
    .onDeactivation((executor) => executor.close?.());
  study
    .bind(ToolRunner)
    .toResolvedValue(
      (store: StudyStore, replies: StoredReplies) => closing(ToolRunner, new ToolRunner({ ...setup, store, replies })),
      [StudyStore, StoredReplies],
    )
    .onDeactivation((tools) => tools.close());
  study
    .bind(Budget)
    .toResolvedValue(
      (prices: Prices, store: StudyStore, executor: Executor) =>
        new Budget(setup.budget ?? Number.POSITIVE_INFINITY, prices, store, signal, executor),
      [Prices, StudyStore, EXECUTOR],
    );
  study
    .bind(CallCache)
    .toResolvedValue(
      (
        registry: PluginRegistry,
        store: StudyStore,
        replies: StoredReplies,
        executor: Executor,
        prices: Prices,
        budget: Budget,
      ) => new CallCache({ ...setup, registry, store, replies, executor, prices, budget }),
      [PluginRegistry, StudyStore, StoredReplies, EXECUTOR, Prices, Budget],
    );
}

/** Closes the latest first, since an executor may write to the store as it closes. One that fails stops no other. */
async function closeAll(study: Container, [first, ...later]: ServiceIdentifier[]): Promise<void> {
  if (first) await closeAll(study, later).finally(() => study.unbindAsync(first));
}

/** Wires plugins and services. This is the only file that knows the container; all else takes plain arguments. */
export class Host {
  readonly registry: PluginRegistry;
  readonly #container = new Container({ defaultScope: "Singleton" });

  constructor(plugins: readonly Plugin[] = []) {
    for (const plugin of [...builtInPlugins, ...plugins]) this.#container.bind<Plugin>(PLUGIN).toConstantValue(plugin);
    this.#container
      .bind(PluginRegistry)
      .toResolvedValue((all: Plugin[]) => new PluginRegistry(all), [{ serviceIdentifier: PLUGIN, isMultiple: true }]);
    this.registry = this.#container.get(PluginRegistry);
  }

  /** Gives `action` one study's services, from a child container that closes them afterwards. */
  async withStudy<T>(
    experiment: Experiment,
    setup: StudySetup,
    action: (services: StudyServices) => Promise<T>,
  ): Promise<T> {
    const study = new Container({ parent: this.#container, defaultScope: "Singleton" });
    const opened: ServiceIdentifier[] = [];
    bindStudy(study, setup, experiment, opened);
    try {
      // Wrong prices, addresses, limits and studies to reuse are refused before a folder is made.
      const prices = study.get(Prices);
      study.get(LocalExecutor);
      await study.getAsync(REUSED_STUDIES);
      return await action({
        ...setup,
        registry: this.registry,
        prices,
        replies: await study.getAsync(StoredReplies),
        store: study.get(StudyStore),
        executor: await study.getAsync<Executor>(EXECUTOR),
        tools: await study.getAsync(ToolRunner),
        openCalls: () => study.getAsync(CallCache),
        version: VERSION,
      });
    } finally {
      await closeAll(study, opened);
    }
  }
}
