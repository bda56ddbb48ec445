import { groupBy, remembered, type SparseRows } from "@delibera/stats";
import { MODERATOR, PEER } from "../contracts/channel.js";
import type { RoundPlan, Schedule, ScheduleView } from "../contracts/schedule.js";
import { InputError } from "../errors.js";
import { type Network, noEdges } from "./network.js";
import { type Group, type Phase, type Protocol, phasesFrom } from "./protocol.js";
import { Speaker } from "./speaker.js";
import type { DeliberationState } from "./state.js";

/** The agents that speak at once, by group. */
export type Speakers = Iterable<readonly [Group, ArrayLike<number>]>;

export interface PlannedRound {
  round: number;
  /** The scenario's phase that it belongs to. */
  phase?: Phase;
  order: Speakers[];
  /** All who speak, where a phase or a moderator chose them. */
  chosen?: readonly number[];
  /** Whether the schedule left all the speakers to speak at once. */
  isWhole: boolean;
  /** The graph of each channel that has one. From round 1, that of `peer` is always among them. */
  graphs: Map<string, SparseRows>;
  /** Who could have heard whom on `peer`, where the schedule put a graph of its own in that place. */
  offered?: Pick<ScheduleView, "graph" | "hasTopology">;
}

/** Each agent's place in `groups`. Reading it from the agents would take longer than a large round does. */
const groupIndices = new WeakMap<Protocol["groups"], Int32Array>();

function groupIndicesOf({ agents, groups }: Protocol): Int32Array {
  return remembered(groupIndices, groups, () => {
    const indices = new Int32Array(agents.length);
    for (const [index, { members }] of groups.entries()) for (const member of members) indices[member] = index;
    return indices;
  });
}

function byGroup(order: readonly (readonly number[])[], protocol: Protocol): Speakers[] {
  const { groups } = protocol;
  const indices = groupIndicesOf(protocol);
  const lastPlaceOf = new Int32Array(indices.length).fill(-1);
  return order.map((together, place) => {
    let isOneGroup = together.length > 0;
    for (let at = 0; at < together.length; at++) {
      const agent = together[at];
      if (indices[agent] === undefined || lastPlaceOf[agent] === place)
        throw new InputError(`The schedule has ${agent} in a phase, which is no agent's index or is there twice.`);
      lastPlaceOf[agent] = place;
      isOneGroup &&= indices[agent] === indices[together[0]];
    }
    if (isOneGroup) return [[groups[indices[together[0]]], together]];
    return groupBy(together, (agent) => groups[indices[agent]]);
  });
}

/** Undefined when the moderator's model failed. */
async function moderated(
  moderate: Required<Schedule>["moderate"],
  view: ScheduleView,
  state: DeliberationState,
  agents: readonly number[],
  before: readonly number[] = agents,
): Promise<RoundPlan | undefined> {
  const speaker = new Speaker(state, { id: MODERATOR, role: MODERATOR, group: MODERATOR }, view.round);
  const roles = new Map(speaker.context.inbox.map(({ sender, role }) => [sender, role]));
  const ids = agents.map((agent) => state.scene.agents[agent].id);
  const shown = ids.map((id) => roles.get(id) ?? id);
  const labels = new Set(shown).size === ids.length ? shown : ids;
  const { remark, ...plan } = await moderate({
    ...view,
    candidates: agents.map((agent, index) => ({ agent, label: labels[index] })),
    lastSpeakers: agents.every((agent) => before.includes(agent)) ? [] : before,
    ask: (voice, question) => speaker.prompt(voice, question),
  });
  return speaker.postRemark(remark) ? plan : undefined;
}

/**
 * Who speaks when in the round after `previous`, and on which graphs. In round 0 the speakers answer alone.
 * It is undefined when the moderator's model failed.
 */
export async function planRound(
  previous: PlannedRound | undefined,
  state: DeliberationState,
  network: Network,
): Promise<PlannedRound | undefined> {
  const { protocol, scene, states } = state;
  const { agents, groups } = protocol;
  const round = previous ? previous.round + 1 : 0;
  const [phase] = phasesFrom(protocol, round);
  const schedule = phase?.schedule ?? protocol.schedule;
  const graphs = round === 0 ? new Map<string, SparseRows>() : network.graphsFor(round, states.opinions);
  // Nobody is asked in the round after the last, which only probes see.
  const moderate = round > 0 && round <= protocol.rounds && phase?.speakers.size !== 0 && schedule.moderate;
  let planned: RoundPlan["phases"];
  let offered: PlannedRound["offered"];
  if (round > 0) {
    const view = {
      round,
      agentCount: agents.length,
      graph: graphs.get(PEER) ?? noEdges(agents),
      hasTopology: graphs.has(PEER),
      random: scene.random("schedule", round),
    };
    const plan = moderate
      ? await moderated(moderate, view, state, [...(phase?.speakers ?? agents.keys())], previous?.chosen)
      : schedule.plan(view);
    if (!plan) return undefined;
    planned = plan.phases;
    if (plan.graph) offered = view;
    graphs.set(PEER, plan.graph ?? view.graph);
  }
  // Within a phase whose speakers all speak at once, every round has the same order.
  if (phase && !planned && previous?.phase === phase && previous.isWhole)
    return { ...previous, round, graphs, offered };
  const isWhole = !planned;
  if (phase) {
    const own = (planned ?? [[...phase.speakers]]).map((together) => together.filter((one) => phase.speakers.has(one)));
    planned = own.filter(({ length }) => length > 0);
  }
  const everyone = [groups.map((group) => [group, group.members] as const)];
  // Even if nobody speaks in a round, the log's time moves on.
  const order = planned ? byGroup(planned.length === 0 ? [[]] : planned, protocol) : everyone;
  return { round, phase, order, graphs, offered, isWhole, chosen: phase || moderate ? planned?.flat() : undefined };
}
