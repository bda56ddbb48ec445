import { type Protocol, type Schedule, schedulesOf } from "@delibera/core";

/** A condition's agents, as parallel lists. */
export interface StoredAgents {
  ids: string[];
  groups: string[];
  /** The groups whose rule answers round 0 with a placeholder. Absent if there is none. */
  placeholders?: string[];
  /** Set if, in some round, they hear answers of that same round. */
  inTurn?: true;
  /** The rounds in which only those who hear someone are asked. Absent if there is none. */
  pairedRounds?: number[];
  /** The columns of the tables that agents come from. An agent without one has "". */
  attributes?: Record<string, string[]>;
}

export function describeAgents(protocol: Protocol): StoredAgents {
  const { agents, groups, rounds, schedule } = protocol;
  const placeholders = groups.flatMap(({ name, rule }) => ("speak" in rule && rule.hasPlaceholders ? name : []));
  const pairedRounds = (protocol.phases ?? [{ rounds: rounds + 1, schedule }])
    .flatMap((phase) => Array<Schedule>(phase.rounds).fill(phase.schedule ?? schedule))
    .flatMap(({ asksOnlyListeners }, round) => (asksOnlyListeners && round > 0 ? round : []));
  return {
    ids: agents.map(({ id }) => id),
    groups: agents.map(({ group }) => group),
    ...(placeholders.length > 0 && { placeholders }),
    ...(schedulesOf(protocol).some(({ speaksInTurn }) => speaksInTurn) && { inTurn: true }),
    ...(pairedRounds.length > 0 && { pairedRounds }),
    attributes: attributesOf(protocol),
  };
}

function attributesOf({ agents, groups }: Protocol): StoredAgents["attributes"] {
  const names = new Set(groups.flatMap(({ members }) => Object.keys(agents[members[0]].attributes ?? {})));
  if (names.size === 0) return undefined;
  return Object.fromEntries(
    Array.from(names, (name) => [name, agents.map(({ attributes }) => attributes?.[name] ?? "")]),
  );
}
