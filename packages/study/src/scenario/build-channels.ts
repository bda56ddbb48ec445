import {
  ALL_CHANNELS,
  type Anonymizer,
  type Channel,
  emptyGraph,
  FEEDBACK,
  InputError,
  PEER,
  SELF,
  SettingError,
  SUPERVISOR,
  suggest,
  type Topology,
} from "@delibera/core";
import { at, type ConditionContext } from "./condition-context.js";
import type { Settings } from "./patch.js";
import type { ConditionSettings } from "./schema.js";

/** The channels as written, with the short form opened and the supervisor's two added where they are not. */
function declaredChannels({
  channels,
  topology,
  supervisor,
  agents,
}: ConditionSettings): ConditionSettings["channels"] {
  if (topology && channels[PEER])
    throw new SettingError(["topology"], "`channels.peer` is given too. Keep one of them.");
  if (channels[SELF]) throw new SettingError(["channels", SELF], "every agent has this channel already. Remove it.");
  const namesSupervisor = (end: "from" | "to"): boolean =>
    Object.values(channels).some((channel) => [channel[end]].flat().includes(SUPERVISOR));
  const everyone = Object.keys(agents);
  return {
    ...(supervisor && !namesSupervisor("to") && { [SUPERVISOR]: { from: everyone, to: SUPERVISOR } }),
    ...(supervisor && !namesSupervisor("from") && { [FEEDBACK]: { from: SUPERVISOR, to: everyone } }),
    ...channels,
    ...(topology && { [PEER]: { topology } }),
  };
}

function nodesNamed(names: string | string[], context: ConditionContext): string[] {
  const { before, supervisor, agents } = context.settings;
  const outsiders = [...Object.keys(before), ...(supervisor ? [SUPERVISOR] : [])];
  return [names].flat().flatMap((name) => {
    if (outsiders.includes(name)) return [name];
    if (Object.hasOwn(agents, name) || context.agents.some(({ id }) => id === name))
      return context.select(name).map((index) => context.agents[index].id);
    throw new InputError(
      `there is no step, group or agent "${name}". ${suggest(name, [...outsiders, ...Object.keys(agents)])}`,
    );
  });
}

/** `peer` is always a graph, since rules and analyzers work on one. */
function bipartite(from: string[], to: string[]): Topology {
  return {
    varies: "never",
    graph({ agents }) {
      const graph = emptyGraph(agents);
      for (const source of from) for (const target of to) if (source !== target) graph.mergeEdge(source, target);
      return graph;
    },
  };
}

export async function buildChannels(context: ConditionContext): Promise<[Channel[], Settings]> {
  const channels: Channel[] = [];
  const resolved: Settings = {};
  for (const [name, settings] of Object.entries(declaredChannels(context.settings))) {
    if (settings.topology) {
      const path = name === PEER && context.settings.topology ? ["topology"] : ["channels", name, "topology"];
      const [topology, resolvedTopology] = await context.create("topology", settings.topology, path);
      channels.push({ name, topology });
      resolved[name] = { topology: resolvedTopology };
      continue;
    }
    const [from, to] = (["from", "to"] as const).map((end) =>
      at(["channels", name, end], () => nodesNamed(settings[end] ?? [], context)),
    );
    channels.push(name === PEER ? { name, topology: bipartite(from, to) } : { name, from, to: new Set(to) });
    resolved[name] = { from: [settings.from].flat(), to: [settings.to].flat() };
  }
  return [channels, resolved];
}

export async function buildAnonymizers(
  context: ConditionContext,
  channels: Channel[],
): Promise<[Map<string, Anonymizer[]>, Settings]> {
  const known = [ALL_CHANNELS, SELF, ...channels.map(({ name }) => name)];
  const chains = new Map<string, Anonymizer[]>();
  const resolved: Settings = {};
  for (const [channel, references] of Object.entries(context.settings.anonymize)) {
    const path = ["anonymize", channel];
    if (!known.includes(channel)) throw new SettingError(path, `there is no such channel. ${suggest(channel, known)}`);
    const chain = [];
    for (const [index, reference] of [references].flat().entries()) {
      chain.push(await context.create("anonymizer", reference, Array.isArray(references) ? [...path, index] : path));
    }
    if (chain.length === 0) continue;
    chains.set(
      channel,
      chain.map(([anonymizer]) => anonymizer),
    );
    resolved[channel] = chain.map(([, description]) => description);
  }
  return [chains, resolved];
}
