// What analyzers are told of each agent of a run. An export has these as columns, so that it is analysed alike.
import {
  type ConditionSpec,
  IN_TURN,
  type Item,
  type Run,
  SAT_OUT,
  SILENT_ROUNDS,
  satOutIn,
  silentRoundsIn,
  type Transcript,
  withNextRound,
} from "@delibera/core";
import type { StoredAgents } from "./stored-agents.js";

/** Each agent's side and the model that first answered for it, and which agents ask no model where others do. */
function attributesFromTurns(
  ids: string[],
  voiced: Set<string>,
  { turns, assignments }: Transcript,
): Run["agentAttributes"] {
  if (turns.length === 0) return {};
  const models = new Map(turns.toReversed().map(({ agent, model }) => [agent, model]));
  // An agent that a moderator never called on has no turn either.
  const isScripted = ids.map((id) => !models.has(id) && !voiced.has(id));
  const sides = ids.map((id) => assignments?.[id]?.side ?? "");
  return {
    model: ids.map((id) => models.get(id) ?? ""),
    ...(new Set(isScripted).size > 1 && { scripted: isScripted.map(String) }),
    ...(sides.some(Boolean) && { side: sides }),
  };
}

export function agentAttributesUnder(
  spec: ConditionSpec | undefined,
  agents: StoredAgents,
): (transcript: Transcript, item: Item) => Run["agentAttributes"] {
  const { ids, groups, placeholders, inTurn, pairedRounds } = agents;
  const voiced = new Set(Object.values(spec?.agents ?? {}).flatMap(({ voices }) => Object.keys(voices)));
  const marks = {
    ...(placeholders && { placeholder: groups.map((group) => String(placeholders.includes(group))) }),
    ...(inTurn && { [IN_TURN]: ids.map(() => "true") }),
  };
  return (transcript, { gold }) => {
    const silent = spec && silentRoundsIn(spec, agents, transcript);
    const attributes = {
      group: groups,
      ...agents.attributes,
      ...attributesFromTurns(ids, voiced, transcript),
      ...marks,
      ...(silent && { [SILENT_ROUNDS]: silent }),
    };
    // It takes a pass over every round's graph, and only flips and agents that join late need it.
    if (gold === undefined && !silent) return attributes;
    const extended = spec?.probes && withNextRound(transcript);
    if (extended) {
      const listed = satOutIn([...new Set(pairedRounds).add(transcript.rounds.length)], ids, extended);
      return listed.some(Boolean) ? { ...attributes, [SAT_OUT]: listed } : attributes;
    }
    if (!pairedRounds) return attributes;
    let satOut: string[] | undefined;
    const get = (): string[] => (satOut ??= satOutIn(pairedRounds, ids, transcript));
    return Object.defineProperty(attributes, SAT_OUT, { get, enumerable: true });
  };
}
