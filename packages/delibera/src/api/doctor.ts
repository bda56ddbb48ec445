import {
  canonicalJson,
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
import { LocalExecutor, modelsOf, Prices } from "@delibera/study";
import { createHost, loadScenario, type ScenarioInput } from "./load.js";
import { checkOptions, STUDY_OPTIONS } from "./option-names.js";
import { callSetup, type StudyOptions } from "./run-setup.js";
import { trialCall } from "./trial-call.js";

export interface DoctorOptions extends StudyOptions {
  /** Also makes one small, paid call to each model with each of its sets of settings. */
  call?: boolean;
}

export interface Check {
  /** A model, or with none named, a provider. */
  subject: string;
  server: string | null;
  /** `unchecked`: nothing is known to be wrong, but no server was asked. */
  status: "ok" | "failed" | "unchecked";
  detail: string;
}

/** In seconds. A call may have to wait for a local server to load the model. */
const DEFAULT_TIMEOUTS = { check: 20, call: 180 };

/** The models to check: the scenario's, or the one of `model`, or else a stand-in for each provider. */
async function subjectsOf(
  scenario: ScenarioInput | undefined,
  options: StudyOptions,
): Promise<{ registry: PluginRegistry; models: Model[] }> {
  if (scenario !== undefined) {
    const { host, experiment } = await loadScenario(scenario, options);
    return { registry: host.registry, models: modelsOf(experiment.conditions, experiment.scorers) };
  }
  const { registry } = await createHost(options);
  const ids = options.model ? [options.model] : registry.ofKind("provider").map(({ name }) => `${name}/any`);
  return { registry, models: ids.map((id) => ({ id, settings: {}, fallback: [] })) };
}

/** Checks keys, servers and models, and pays for a call only with `call`. With no scenario and no model, it sends nothing. */
export async function doctor(scenario?: ScenarioInput, options: DoctorOptions = {}): Promise<Check[]> {
  checkOptions(STUDY_OPTIONS, options);
  const { registry, models } = await subjectsOf(scenario, options);
  const setup = callSetup(options);
  const asksServers = scenario !== undefined || options.model !== undefined;
  if (options.call && !asksServers) throw new InputError("--call needs a scenario or --model ID.");
  const prices = new Prices(registry, options.prices);
  const { signal } = new AbortController();
  const local = new LocalExecutor(registry, { ...setup, models, signal, events: new StudyEvents() });
  const seconds = setup.timeout ?? DEFAULT_TIMEOUTS[options.call ? "call" : "check"];

  const failure = (error: unknown): Pick<Check, "status" | "detail"> => {
    const isLate = error instanceof Error && error.name === "TimeoutError";
    const message = isLate ? `no answer came within ${seconds} s.` : messageOf(error);
    return { status: "failed", detail: withoutSecrets(new ProviderError("request", message), setup.env).message };
  };
  const examine = async (model: Model, provider: Provider): Promise<Pick<Check, "status" | "detail">> => {
    provider.validate?.(model);
    const limit = AbortSignal.timeout(seconds * 1000);
    const found = [
      asksServers && (await provider.check?.(model, limit)),
      options.call && (await trialCall(provider, model, prices, limit)),
    ].filter(Boolean);
    if (found.length === 0) return { status: "unchecked", detail: "Nothing is missing from its settings." };
    return { status: "ok", detail: found.join(". ") };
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
  const distinct = new Map(models.flatMap(chainOf).map((model) => [canonicalJson(model), model]));
  if (options.call) {
    // Calls go one at a time, since a local server would queue them while their time limits run. Each keeps its line.
    const checks: Check[] = [];
    for (const model of distinct.values()) checks.push(...(await checksOf(model)));
    return checks;
  }
  const checks = (await Promise.all([...distinct.values()].map(checksOf))).flat();
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}
