import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  InputError,
  messageOf,
  nameOf,
  type Plugin,
  type PluginKind,
  type PluginReference,
  PluginRegistry,
  type Run,
  splitModelId,
} from "@delibera/core";
import { openStudy } from "@delibera/study";
import { loadScenario } from "../api/load.js";
import { type RunOptions, run } from "../api/run.js";
import { checkImporter } from "./check-importer.js";
import { adoptPlugin } from "./load-plugins.js";
import { sampleScenario, sampleTasks, unreliable } from "./sample-study.js";
import { Observations, watched } from "./watch-contract.js";

export interface CheckOptions extends Pick<RunOptions, "baseUrl" | "env" | "set" | "items"> {
  /** The plugin's own options. */
  options?: Record<string, unknown>;
  /** For a provider, as `provider/model`. The check calls it once, for real. */
  model?: string;
  /** For an importer: a log in its format. */
  log?: string;
}

export interface PluginCheck {
  kind: PluginKind;
  name: string;
  passed: boolean;
  /** Each way in which it breaks its contract, in a sentence. */
  problems: string[];
  /** The tasks that it accepted, and so was run on. */
  tasks: string[];
}

/** Runs one plugin in small studies, inside a folder of its own. */
class PluginTrial {
  readonly seen = new Observations();
  readonly #plugin: Plugin;
  readonly #model?: string;

  constructor(
    plugin: Plugin,
    private readonly settings: CheckOptions,
    private readonly folder: string,
  ) {
    // Under a name of its own, so that a built-in plugin can be tried beside itself.
    const name = `${plugin.name}-checked`;
    this.#plugin = { ...watched(plugin, this.seen), name };
    this.#model = settings.model && [name, splitModelId(settings.model).name].filter(Boolean).join("/");
  }

  /** The plugin's reason to refuse the sample with this task, if it has one. */
  async refusalOf(task: PluginReference): Promise<InputError | undefined> {
    const { needsModel } = this.seen;
    try {
      await loadScenario(...this.#setUp(task));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Only once a rule is created does it say whether it needs a model.
      return this.seen.needsModel === needsModel ? error : this.refusalOf(task);
    }
  }

  async tryOn(task: PluginReference): Promise<void> {
    const { kind, name } = this.#plugin;
    const executor = kind === "executor" ? { [name]: this.settings.options ?? {} } : undefined;
    const first = await this.#run(task, { concurrency: 1, repeat: 1, executor });
    // A tool may give two results for one call, since each is stored.
    if (kind === "provider" || kind === "analyzer" || kind === "tool") return;
    if (first.some(({ status }) => status === "failed")) this.seen.problems.add("A deliberation of the sample failed.");
    // With more replicates and more at once, so that state kept between deliberations shows.
    const again = await this.#run(task, { concurrency: 8, repeat: 2 });
    // The choices of open answers grow with the study, so those runs are compared by their turns.
    const [before, after] = [first, again].map((runs) => runs.map((one) => (one.isOpen ? one.turns : one)));
    if (before.every((one) => after.some((other) => isDeepStrictEqual(one, other)))) return;
    this.seen.problems.add(
      executor
        ? "Its results differ from those of calls carried in process."
        : "One seed gives two results. Draw only from the `random` that it is given, and keep no state between deliberations.",
    );
  }

  #setUp(task: PluginReference): [ReturnType<typeof sampleScenario>, RunOptions] {
    const { kind, name } = this.#plugin;
    const { options = {}, baseUrl, env, set, items } = this.settings;
    const scenario = sampleScenario({
      kind,
      name,
      options,
      task,
      model: this.#model,
      needsModel: this.seen.needsModel,
    });
    return [scenario, { plugins: [this.#plugin, unreliable], baseUrl, env, set, items, retries: 0, report: false }];
  }

  async #run(task: PluginReference, how: RunOptions): Promise<Run[]> {
    const [scenario, options] = this.#setUp(task);
    const out = mkdtempSync(join(this.folder, "study-"));
    const { results, unfinished } = await run(scenario, { ...options, ...how, out });
    for (const { message } of unfinished) this.seen.problems.add(message);
    // The leak audit runs with every study, and holds an anonymizer to its promises. An analyzer that throws is a failure too.
    const { kind, name } = this.#plugin;
    for (const { level, text } of results.findings) {
      if (level === "failure" && (kind === "anonymizer" || text.includes(`"${name}"`))) this.seen.problems.add(text);
    }
    const { data, close } = await openStudy(out);
    try {
      return [...data.runs()];
    } finally {
      close();
    }
  }
}

/**
 * Runs a plugin in small studies on simulated agents, and holds it to its kind's contract. Throws `InputError` when it
 * cannot be tried, as when an option is missing.
 */
export async function checkPlugin(candidate: Plugin, settings: CheckOptions = {}): Promise<PluginCheck> {
  const plugin = adoptPlugin(candidate);
  const { kind, name } = plugin;
  const cannotTry = (reason: string) => new InputError(`The ${kind} "${name}" cannot be checked: ${reason}`);
  const withOwnName = (text: string): string => text.replaceAll(`${name}-checked`, name);
  try {
    new PluginRegistry([plugin]).select(kind, { [name]: settings.options });
  } catch (error) {
    throw cannotTry(`${messageOf(error)} Its options go in --options.`);
  }
  if (kind === "provider" && !settings.model)
    throw cannotTry(`the check calls a model once, for real. Name it with --model ${name}/MODEL.`);
  if (kind === "importer") {
    if (!settings.log) throw cannotTry("the check reads a log in its format. Name one with --log FILE.");
    const problems = await checkImporter(plugin as Plugin<"importer">, settings.options ?? {}, settings.log);
    return { kind, name, passed: problems.length === 0, problems, tasks: [] };
  }

  const folder = mkdtempSync(join(tmpdir(), "delibera-check-"));
  const trial = new PluginTrial(plugin, settings, folder);
  const tasks: string[] = [];
  const refusals: InputError[] = [];
  try {
    for (const task of settings.set?.task ? [settings.set.task as PluginReference] : sampleTasks(kind)) {
      const refusal = await trial.refusalOf(task);
      if (refusal) refusals.push(refusal);
      else {
        tasks.push(kind === "task" ? name : nameOf(task));
        await trial.tryOn(task);
      }
    }
    if (trial.seen.calls === 0) trial.seen.problems.add("The sample never called it, so nothing was checked.");
  } catch (error) {
    trial.seen.problems.add(messageOf(error));
    refusals.length = 0;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  if (tasks.length === 0 && refusals.length > 0)
    throw cannotTry(
      `it refuses the sample study (${withOwnName(refusals[0].message)}) Change that with --set or --items.`,
    );
  const problems = [...trial.seen.problems].map(withOwnName);
  return { kind, name, passed: problems.length === 0, problems, tasks };
}
