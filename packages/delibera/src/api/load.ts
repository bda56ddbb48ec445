import type { Plugin } from "@delibera/core";
import { type Experiment, loadExperiment, type Overrides, type Scenario, ScenarioSource } from "@delibera/study";
import { Host } from "../host.js";
import { SCENARIO_FOLDER } from "../package-root.js";

/** A file, a bundled scenario's name, or the settings themselves. */
export type ScenarioInput = string | Partial<Scenario>;

export interface PluginOptions {
  /** Plugins besides the built-in ones: the objects, or paths and package names to load them from. */
  plugins?: readonly (Plugin | string)[];
}

export async function createHost({ plugins = [] }: PluginOptions): Promise<Host> {
  return new Host(plugins.filter((plugin) => typeof plugin !== "string"));
}

/** Resolves and checks a scenario, with its plugins. It calls no model. */
export async function loadScenario(
  scenario: ScenarioInput,
  options: Overrides & PluginOptions,
): Promise<{ host: Host; experiment: Experiment }> {
  const source = new ScenarioSource(scenario, options, SCENARIO_FOLDER);
  const host = await createHost(options);
  return { host, experiment: await loadExperiment(source, host.registry) };
}
