import {
  EXPECTED,
  enumFields,
  type Item,
  type Probe,
  type ProbeSpec,
  type Protocol,
  probeFormOf,
  SettingError,
  SPOKEN,
  type Voice,
} from "@delibera/core";
import { at } from "./at.js";
import type { ConditionContext } from "./condition-context.js";
import { listOf } from "./schema.js";
import { loadTemplate } from "./templates.js";

const PROBABILITIES = { sample: undefined, probabilities: true, "if-available": "if-available" } as const;

/** Each agent is asked by its own model and templates. A search would give it more to go on than its turn had. */
function voicesOf({ who, read, temperature }: ProbeSpec, context: ConditionContext): Map<number, Voice> {
  const changes = {
    probabilities: PROBABILITIES[read],
    search: undefined,
    ...(temperature !== undefined && { temperature }),
  };
  const voices = new Map<number, Voice>();
  for (const index of who ? at(["who"], () => context.select(who)) : context.agents.keys()) {
    const { id, voice } = context.agents[index];
    if (voice) voices.set(index, { ...voice, model: at(["read"], () => context.models.varied(voice.model, changes)) });
    else if (who) throw new SettingError(["who"], `"${id}" has no model, so there is nobody to ask.`);
  }
  return voices;
}

export async function buildProbes(context: ConditionContext): Promise<[Probe[], Record<string, ProbeSpec>]> {
  const probes: Probe[] = [];
  const specs: Record<string, ProbeSpec> = {};
  for (const [name, settings] of Object.entries(context.settings.probes)) {
    const path = ["probes", name];
    if ([SPOKEN, EXPECTED].includes(name.toLowerCase()))
      throw new SettingError(path, "this is the name of a built-in series. Rename the probe.");
    const [task, taskSpec] = settings.task ? await context.create("task", settings.task, [...path, "task"]) : [];
    const { read, orders, temperature, who } = settings;
    const rounds = settings.rounds === "all" ? "all" : [settings.rounds].flat();
    const ask = at([...path, "ask"], () =>
      loadTemplate(settings.ask, context.variables.of("item", "agent"), context.files),
    );
    specs[name] = {
      read,
      rounds,
      who: listOf(who),
      ask,
      orders,
      temperature,
      task: taskSpec,
    };
    probes.push({ name, read, rounds, ask, orders, task, voices: at(path, () => voicesOf(specs[name], context)) });
  }
  return [probes, specs];
}

/** Token probabilities give the mean of an answer only where that is one of a list of values. */
export function checkReadings(protocol: Protocol, item: Item): void {
  const problem = "token probabilities need an answer from a list, as in `scores` and `multiple-choice`.";
  const reader =
    protocol.readsProbabilities && protocol.agents.find(({ voice }) => voice?.model.settings.probabilities === true);
  if (reader && protocol.task.ask(item).prose?.always)
    throw new SettingError(
      ["agents", reader.group, "probabilities"],
      "token probabilities cannot be read from prose. Remove this, and use a probe.",
    );
  if (reader && enumFields(protocol.task.ask(item).schema).length === 0)
    throw new SettingError(["agents", reader.group, "probabilities"], `${problem} Remove this, or use a probe.`);
  for (const probe of protocol.probes ?? []) {
    const { isClosed } = at(["probes", probe.name, "task"], () => probeFormOf(probe, protocol, item));
    if (probe.read === "probabilities" && !isClosed)
      throw new SettingError(["probes", probe.name, "read"], `${problem} Write \`sample\`.`);
  }
}

export function idleProbes({ probes = [], rounds: last }: Protocol): SettingError[] {
  return probes.flatMap(({ name, rounds, voices }) => {
    if (voices.size === 0)
      return new SettingError(["probes", name], "no agent has a model, so there is nobody to ask. Remove it.");
    const late = [rounds].flat().find((round) => typeof round === "number" && round > last);
    const problem = `round ${late} is never played. For the round after the last, write \`next\`.`;
    return late === undefined ? [] : new SettingError(["probes", name, "rounds"], problem);
  });
}
