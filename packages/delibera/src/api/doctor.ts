import {
  chainOf,
  InputError,
  type Model,
  messageOf,
  type PluginRegistry,
  type Provider,
  ProviderError,
  StudyEvents,
  splitModelId,
  withoutSecrets,
} from "@delibera/core";
import { LocalExecutor, modelsOf } from "@delibera/study";
import { createHost, loadScenario, type ScenarioInput } from "./load.js";
import { callSetup, type StudyOptions } from "./run-setup.js";

export interface Check {
  /** A model, or with none named, a provider. */
  subject: string;
  server: string | null;
  /** `unchecked`: nothing is known to be wrong, but no server was asked. */
  status: "ok" | "failed" | "unchecked";
  detail: string;
}

const DEFAULT_TIMEOUT = 20;

/** The models to check: the scenario's, or the one of `model`, or else a stand-in for each provider. */
async function subjectsOf(
  scenario: ScenarioInput | undefined,
  options: StudyOptions,
): Promise<{ registry: PluginRegistry; models: Model[] }> {
  if (scenario !== undefined) {
    const { host, experiment } = await loadScenario(scenario, options);
    return { registry: host.registry, models: modelsOf(experiment.conditions) };
  }
  const { registry } = await createHost(options);
  const ids = options.model ? [options.model] : registry.ofKind("provider").map(({ name }) => `${name}/any`);
  return { registry, models: ids.map((id) => ({ id, settings: {}, fallback: [] })) };
}

/** Checks keys, servers and models without paying for a call. With no scenario and no model, it sends nothing. */
export async function doctor(scenario?: ScenarioInput, options: StudyOptions = {}): Promise<Check[]> {
  const { registry, models } = await subjectsOf(scenario, options);
  const setup = callSetup(options);
  const asksServers = scenario !== undefined || options.model !== undefined;
  const { signal } = new AbortController();
  const local = new LocalExecutor(registry, { ...setup, models, signal, events: new StudyEvents() });
  const seconds = setup.timeout ?? DEFAULT_TIMEOUT;

  const failure = (error: unknown): Pick<Check, "status" | "detail"> => {
    const isLate = error instanceof Error && error.name === "TimeoutError";
    const message = isLate ? `no answer came within ${seconds} s.` : messageOf(error);
    return { status: "failed", detail: withoutSecrets(new ProviderError("request", message), setup.env).message };
  };
  const examine = async (model: Model, provider: Provider): Promise<Pick<Check, "status" | "detail">> => {
    provider.validate?.(model);
    if (!asksServers || !provider.check)
      return { status: "unchecked", detail: "Nothing is missing from its settings." };
    return { status: "ok", detail: await provider.check(model, AbortSignal.timeout(seconds * 1000)) };
  };
  const checksOf = async (model: Model): Promise<Check[]> => {
    const subject = asksServers ? model.id : splitModelId(model.id).provider;
    try {
      const checks = (await local.providersOf(model)).map(async (provider) => ({
        subject,
        server: provider.address ?? null,
        ...(await examine(model, provider).catch(failure)),
      }));
      return await Promise.all(checks);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ subject, server: null, ...failure(error) }];
    }
  };
  const checks = (await Promise.all(models.flatMap(chainOf).map(checksOf))).flat();
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}
