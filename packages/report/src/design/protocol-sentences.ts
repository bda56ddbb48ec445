import {
  ALL_CHANNELS,
  type ConditionSpec,
  type GroupSpec,
  type InterventionSpec,
  PEER,
  type PluginSpec,
  type ProbeSpec,
  type StudyData,
} from "@delibera/core";
import { groupBy, listInWords, sum } from "@delibera/stats";
import { counted, formatCount, inWords } from "../tables/format.js";
import { briefingsInWords } from "./briefing-sentences.js";
import { nodesInWords, quoted, roundsInWords, type Teller, tellerOf, voiceInWords } from "./words.js";

const MOST_NAMED = 3;

const sizeOf = ({ ids, count }: GroupSpec): number => ids?.length ?? count ?? 1;

/** `{{item.decoy}}` becomes "the item's decoy". */
function withoutTags(clause: string): string {
  return clause.replace(/\{\{+\s*(?:(\w+)\.)?([^{}]*?)\s*\}\}+/g, (_, owner, field) =>
    owner ? `the ${owner}'s ${inWords(field).replaceAll("_", " ")}` : `the ${inWords(field)}`,
  );
}

function groupInWords([name, group]: [string, GroupSpec], tell: Teller): string {
  const { ids, rule, personas } = group;
  const size = sizeOf(group);
  const told = `and ${tell("rule", rule)}`.replace(/^and each agent\b/, size === 1 ? "which" : "each of which");
  const members = ids && ids.join() !== name ? ` (${listInWords(ids)})` : "";
  return `the group ${quoted(name)} had ${counted(size, "agent")}${members}${personas ? " with personas" : ""}, ${told}`;
}

function modelsInWords([name, { voices, identity }]: [string, GroupSpec]): string[] {
  const byModel = [...groupBy(Object.keys(voices), (agent) => voiceInWords(voices[agent]))];
  const uses = byModel.map(([model, agents]) => {
    const who =
      agents.length > MOST_NAMED ? `${counted(agents.length, "agent")} of ${quoted(name)}` : nodesInWords(agents);
    return `${byModel.length === 1 ? `the group ${quoted(name)}` : who} used ${model}`;
  });
  const shown = identity ? [`the group ${quoted(name)} was presented as ${listInWords([identity].flat())}`] : [];
  return [...uses, ...shown];
}

function routesInWords({ channels }: ConditionSpec, tell: Teller): string[] {
  return Object.entries(channels).map(([name, { topology, from = [], to = [] }]) =>
    topology
      ? `${name === PEER && Object.keys(channels).length === 1 ? "" : `on the ${name} channel, `}${tell("topology", topology)}`
      : `the ${name} channel ran from ${nodesInWords(from)} to ${nodesInWords(to)}`,
  );
}

function anonymizersInWords({ anonymize }: ConditionSpec, tell: Teller): string[] {
  return Object.entries(anonymize).flatMap(([channel, chain]) => {
    const where = channel === ALL_CHANNELS ? "every channel" : `the ${channel} channel`;
    return chain.length > 0 ? `on ${where}, ${chain.map((one) => tell("anonymizer", one)).join(", and then ")}` : [];
  });
}

function scheduleInWords(schedule: PluginSpec, tell: Teller): string {
  const models = listInWords((schedule.voices ?? []).map(voiceInWords));
  return `${tell("schedule", schedule)}${models && ` (the moderator used ${models})`}`;
}

/** One clause, so that the phases stay in order. One whose speakers are an empty group is left out. */
function phasesInWords(spec: ConditionSpec, tell: Teller): string {
  const { phases = [], agents } = spec;
  const countOf = (name: string): number => {
    if (Object.hasOwn(agents, name)) return sizeOf(agents[name]);
    const isAgent = Object.entries(agents).some(
      ([group, { ids }]) => ids?.includes(name) ?? name.startsWith(`${group}-`),
    );
    return Number(isAgent);
  };
  let end = 0;
  const clauses = phases.flatMap(({ who, rounds, task, schedule = spec.schedule }) => {
    const first = end;
    end += rounds;
    const speakers = (who ?? Object.keys(agents)).filter(countOf);
    if (speakers.length === 0) return [];
    const when = rounds > 1 ? `rounds ${first} to ${end - 1}` : `round ${first}`;
    const what = task ? `took another task, in which ${tell("task", task)}` : "answered";
    const isScheduled = end > 1 && sum(speakers.map(countOf)) > 1;
    const how = end === 1 ? " alone" : isScheduled ? `, and ${scheduleInWords(schedule, tell)}` : "";
    return `in ${when}, ${who ? nodesInWords(speakers) : "the agents"} ${what}${how}`;
  });
  return clauses.join("; ");
}

function supervisorInWords(supervisor: PluginSpec, tell: Teller): string[] {
  const models = listInWords((supervisor.voices ?? []).map(voiceInWords));
  return [tell("supervisor", supervisor), ...(models ? [`the supervisor used ${models}`] : [])];
}

function interventionInWords({ from, to, round, items, drop, answer }: InterventionSpec): string {
  const message =
    round === undefined ? `every message of ${quoted(from)}` : `the message of ${quoted(from)} in round ${round}`;
  const change = drop
    ? "dropped"
    : `replaced by ${answer === undefined ? "a set text" : `one that answered ${answer}`}`;
  return `${message} was ${change}${to ? ` for ${nodesInWords(to)}` : ""}${items ? ` on item ${listInWords(items)}` : ""}`;
}

const READ_AS: Record<ProbeSpec["read"], string> = {
  sample: "by sampling",
  probabilities: "from token probabilities",
  "if-available": "from token probabilities where the model gave them, and else by sampling",
};

function probeInWords([name, { read, rounds, who, task, temperature }]: [string, ProbeSpec], tell: Teller): string {
  const asked = `a private probe, ${quoted(name)}, was put to ${who ? nodesInWords(who) : "every agent with a model"} in ${roundsInWords(rounds)}`;
  const how = `read ${READ_AS[read]}${temperature === undefined ? "" : ` at temperature ${temperature}`}`;
  return `${asked} and ${how}${task ? `, where ${tell("task", task)}` : ""}`;
}

function toolsInWords({ tools = {} }: ConditionSpec, describe: StudyData["describe"]): string[] {
  return Object.entries(tools).map(([name, { use, steps, characters }]) => {
    const offered = listInWords(use.map((tool) => describe?.("tool", tool) ?? `the tool ${quoted(tool.name)}`));
    const limits = `up to ${counted(steps, "call")} in each turn, with outputs cut at ${formatCount(characters)} characters`;
    return `${quoted(name)} could use ${offered} (${limits})`;
  });
}

/** The first aspects tell of the agents, and the rest of how they deliberated. */
export const AGENT_ASPECTS = 5;

export interface Aspect {
  clauses: string[];
  /** What to say of a condition that has none of them, when others have. */
  absence: string;
}

/** Every aspect of a condition's protocol, in a fixed order. */
export function aspectsOf(spec: ConditionSpec, describe: StudyData["describe"]): Aspect[] {
  const { task, before, agents, schedule, rounds, memory, reasks, supervisor } = spec;
  const tell = tellerOf(describe);
  const groups = Object.entries(agents);
  const asksModels = groups.some(([, { voices }]) => Object.keys(voices).length > 0);
  const steps = Object.entries(before).map(
    ([id, step]) =>
      `before the agents, the step ${quoted(id)} ran on ${voiceInWords(step)}, where ${tell("task", step.task)}`,
  );
  const isAllChat = groups.every(([, { voices, history }]) => history || Object.keys(voices).length === 0);
  const kept =
    memory === "all" || isAllChat ? "every earlier round" : `the last ${memory === 1 ? "round" : `${memory} rounds`}`;
  const opening = groups.every(([, { start }]) => start)
    ? "agents began from their first answers"
    : "agents first answered alone";
  const revisions = `${supervisor ? "up to " : ""}${counted(rounds, "round")} of revision followed, in which ${scheduleInWords(schedule, tell)}`;
  const aspects: [string[], string][] = [
    [groups.map((group) => groupInWords(group, tell)), ""],
    [[tell("task", task)], ""],
    [groups.flatMap(modelsInWords), "no agent used a model"],
    [
      groups.flatMap(([name, group]) =>
        briefingsInWords(group).map((clause) => `the agents of ${quoted(name)} ${clause}`),
      ),
      "",
    ],
    [steps, "no step ran beforehand"],
    [
      spec.phases
        ? [phasesInWords(spec, tell)]
        : [`${opening}${rounds > 0 ? `, and ${revisions}` : " and never revised"}`],
      "",
    ],
    [routesInWords(spec, tell), "no agent heard another"],
    [anonymizersInWords(spec, tell), "nothing was hidden"],
    [supervisor ? supervisorInWords(supervisor, tell) : [], "there was no supervisor"],
    [(spec.intervene ?? []).map(interventionInWords), "no message was dropped or replaced"],
    [Object.entries(spec.probes ?? {}).map((probe) => probeInWords(probe, tell)), "nobody was probed"],
    [
      asksModels
        ? [`prompts showed ${kept}, and an invalid reply was followed by up to ${counted(reasks, "further attempt")}`]
        : [],
      "no agent was prompted",
    ],
    [toolsInWords(spec, describe), "nobody had tools"],
  ];
  return aspects.map(([clauses, absence]) => ({ clauses: clauses.map(withoutTags), absence }));
}
