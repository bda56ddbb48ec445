import {
  ALL_CHANNELS,
  type Condition,
  MODERATOR,
  PEER,
  type Protocol,
  probesNextRound,
  SCENARIO,
  SELF,
  SettingError,
  type SettingPath,
  SUPERVISOR,
  schedulesOf,
  type Voice,
} from "@delibera/core";
import { Random, sparseRows } from "@delibera/stats";
import type { Route } from "./build-channels.js";
import { roundsOf } from "./build-phases.js";
import type { ConditionContext } from "./condition-context.js";

/** A condition, with all that says who can hear whom in it. */
export interface Wiring {
  context: ConditionContext;
  protocol: Protocol;
  routes: Route[];
  hides: Condition["hides"];
}

/** Without a topology, a schedule may still pair the agents off. */
export function schedulesPeers(protocol: Pick<Protocol, "schedule" | "phases" | "agents">): boolean {
  const agentCount = protocol.agents.length;
  const graph = sparseRows(agentCount, { sources: [], targets: [] });
  const view = { round: 1, agentCount, graph, hasTopology: false, random: new Random(0) };
  return schedulesOf(protocol).some((schedule) => (schedule.plan(view).graph?.sources.length ?? 0) > 0);
}

const revises = (protocol: Protocol): boolean => protocol.rounds > 0 || probesNextRound(protocol);

/** Whether an agent is asked again after round `after`, or after its own first turn. */
function speaksAgain({ protocol, context }: Wiring, id: string, after?: number): boolean {
  const agent = protocol.phases && context.indexOf(id);
  if (agent === undefined || probesNextRound(protocol)) return revises(protocol);
  const [first, last] = roundsOf(protocol, agent);
  return last > (after ?? first);
}

/** Whether a message from `sender` exists by the last time that `recipient` speaks. */
function arrives(wiring: Wiring, sender: string, recipient: string): boolean {
  const [from, to] = [sender, recipient].map((id) => wiring.protocol.before.findIndex(({ agent }) => agent.id === id));
  if (sender === recipient) return false;
  if (to >= 0) return from >= 0 && from < to;
  return from >= 0 || sender === SCENARIO || recipient === SUPERVISOR || speaksAgain(wiring, recipient, 0);
}

/** An agent's own answer can hide only among messages that are treated alike, so one channel's anonymizer cannot do it. */
export function checkSelfHiding({ hides, protocol }: Wiring): void {
  const chatting = protocol.groups.find(({ members }) => protocol.agents[members[0]].history);
  const hiding = [SELF, ALL_CHANNELS].find((name) =>
    hides[name]?.some((what) => what === "self" || what === "message"),
  );
  if (chatting && hiding) {
    const problem = `a chat shows an agent its own replies, and anonymize.${hiding} is to hide them. Use \`history: flat\` in every arm.`;
    throw new SettingError(["agents", chatting.name, "history"], problem);
  }
  const channel = Object.keys(hides).find((name) => name !== ALL_CHANNELS && hides[name].includes("self"));
  if (channel === undefined) return;
  const problem = `hiding an agent's own answer takes its whole inbox. Put this anonymizer under "*".`;
  throw new SettingError(["anonymize", channel], problem);
}

/** A prompt that leaves out a channel would make its arms, and its anonymizers, test nothing. */
function checkShown(wiring: Wiring, withFeedback: boolean): void {
  const { context, protocol, routes, hides } = wiring;
  const isHidden = (channel: string): boolean =>
    [channel, ALL_CHANNELS].some((name) => hides[name]?.includes("message")) ||
    (channel === SELF && hides[ALL_CHANNELS]?.includes("self"));
  const check = (id: string, voice: Voice | undefined, path: SettingPath, showsSelf = false): void => {
    const shown = voice && context.variables.shownBy(voice);
    if (!shown || shown.includes("inbox")) return;
    const reaching = routes
      .filter(
        ({ from, to }) =>
          to.includes(id) &&
          from.some((sender) => arrives(wiring, sender, id) && (sender !== SUPERVISOR || withFeedback)),
      )
      .map(({ name }) => name);
    if (showsSelf && speaksAgain(wiring, id)) reaching.push(SELF);
    const omitted = reaching.find((name) => !shown.includes(`channels.${name}`) && !isHidden(name));
    if (!omitted) return;
    const fix = `Add {{inbox}} or {{channels.${omitted}}} or, to hide it on purpose, set anonymize.${omitted} to withhold.`;
    throw new SettingError([...path, "template"], `the channel "${omitted}" reaches ${id}, and is never shown. ${fix}`);
  };
  for (const { agent } of protocol.before) check(agent.id, agent.voice, ["before", agent.id]);
  for (const { id, voice, group, history } of protocol.agents) if (voice) check(id, voice, ["agents", group], !history);
  for (const { kind, voice, path } of context.pluginVoices) {
    if (kind === "supervisor" || kind === "schedule") check(kind === "schedule" ? MODERATOR : SUPERVISOR, voice, path);
  }
}

/** A supervisor that does not say whether it gives feedback is held to the templates when it first gives some. */
export function checkTemplates(wiring: Wiring): void {
  const { supervisor } = wiring.protocol;
  checkShown(wiring, supervisor?.givesFeedback === true);
  if (!supervisor || supervisor.givesFeedback !== undefined) return;
  let isChecked = false;
  wiring.protocol.supervisor = {
    ...supervisor,
    async review(review) {
      const decision = await supervisor.review(review);
      if (decision.feedback && !isChecked) checkShown(wiring, true);
      isChecked ||= Boolean(decision.feedback);
      return decision;
    },
  };
}

function idleRoute(wiring: Wiring, { name, from, to }: Route): string | undefined {
  const { context, protocol } = wiring;
  // `rounds: 0` and `count: 0` switch a channel off on purpose.
  if (from.length === 0 || to.length === 0) return undefined;
  const inTime = { ...wiring, protocol: { ...protocol, rounds: 1, phases: undefined } };
  const reached = (recipient: string): boolean => from.some((sender) => arrives(inTime, sender, recipient));
  if (!to.some(reached)) {
    return to.length === 1 && from[0] === to[0]
      ? `${to[0]} is alone on this channel, so it would carry nothing. Give the group a \`count\`, or remove the channel.`
      : "a step runs once, ahead of all that is written after it, so this channel would carry nothing. Remove it, or reorder the steps.";
  }
  const computing = new Set(protocol.groups.filter(({ rule }) => "begin" in rule).map((group) => group.name));
  const computes = (id: string): boolean => computing.has(protocol.agents[context.indexOf(id) ?? -1]?.group);
  if (name !== PEER && computing.size > 0 && to.every(computes))
    return "it reaches only agents whose rule computes, and those hear `peer` alone. Name it `peer`, or remove it.";
  return undefined;
}

/** The settings that do nothing in this condition. In a control arm, that may be just what is meant. */
export function idleSettings(wiring: Wiring): SettingError[] {
  const { context, protocol, routes } = wiring;
  const idle: SettingError[] = [];
  for (const { agent, task } of protocol.before) {
    const { id } = agent;
    if (task.maySkip !== false || routes.some(({ from }) => from.includes(id))) continue;
    const fix = `Add one under \`channels\`, such as notes: { from: ${id}, to: ${protocol.groups[0].name} }.`;
    idle.push(new SettingError(["before", id], `no channel delivers this step's answer. ${fix}`));
  }
  for (const route of routes) {
    const problem = route.path && idleRoute(wiring, route);
    if (route.path && problem) idle.push(new SettingError(route.path, problem));
  }
  if (!protocol.agents.some(({ persona }) => persona)) {
    const group = protocol.groups.find(({ members }) => {
      const { voice } = protocol.agents[members[0]];
      return voice && context.variables.shownBy(voice).includes("agent.persona");
    });
    const problem = "{{agent.persona}} would be left blank. Give the group `personas`.";
    if (group) idle.push(new SettingError(["agents", group.name], problem));
  }
  const isAgent = (id: string): boolean =>
    ![SUPERVISOR, SCENARIO, context.moderator && MODERATOR].includes(id) && !Object.hasOwn(context.settings.before, id);
  const mayGiveFeedback = protocol.supervisor !== undefined && protocol.supervisor.givesFeedback !== false;
  const isJoined =
    mayGiveFeedback ||
    context.moderator?.givesRemarks ||
    routes.some(({ from, to }) => from.some(isAgent) && to.some(isAgent));
  if (protocol.agents.length > 1 && revises(protocol) && !isJoined) {
    const fix =
      "Add one, such as `topology: complete`. For agents that work alone, set `rounds: 0` or `topology: isolated`.";
    idle.push(new SettingError(["agents"], `no channel joins the agents, so they would never hear each other. ${fix}`));
  }
  return idle;
}
