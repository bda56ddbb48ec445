import {
  checkTemplate,
  InputError,
  type InterventionSpec,
  Interventions,
  type Item,
  messageOf,
  type Protocol,
  phasesFrom,
  probesNextRound,
  SettingError,
  SUPERVISOR,
  suggest,
} from "@delibera/core";
import { at } from "./at.js";
import { nodesNamed, type Route } from "./build-channels.js";
import type { ConditionContext } from "./condition-context.js";
import { type ConditionSettings, listOf } from "./schema.js";

function resolve(
  written: ConditionSettings["intervene"][number],
  context: ConditionContext,
  items: readonly Item[],
): InterventionSpec {
  const { round, drop, text } = written;
  const [from, ...others] = at(["from"], () => nodesNamed(written.from, context));
  if (others.length > 0)
    throw new SettingError(["from"], `"${written.from}" is a group. Name one agent, such as ${from}.`);
  if (round !== undefined && Object.hasOwn(context.settings.before, from))
    throw new SettingError(["round"], "a step speaks once, ahead of round 0. Remove this.");
  const answer = written.answer?.toString();
  if (answer !== undefined && from === SUPERVISOR)
    throw new SettingError(["answer"], "the supervisor's feedback is text alone. Give a `text`.");
  for (const [key, template = ""] of Object.entries({ answer, text }))
    at([key], () => checkTemplate(template, context.variables.of("item")));

  const named = listOf(written.to);
  // A sender remembers what it really said, unless it is named itself.
  const to = named && at(["to"], () => nodesNamed(named, context)).filter((id) => id !== from || named.includes(id));
  const ids = listOf(written.item)?.map(String);
  const known = ids ? items.map(({ id }) => id) : [];
  const unknown = ids?.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new SettingError(["item"], `there is no item "${unknown}". ${suggest(unknown, known)}`);
  return { from, to, round, items: ids, drop, answer, text };
}

export function buildInterventions(context: ConditionContext, items: readonly Item[]): InterventionSpec[] {
  return context.settings.intervene.map((written, index) =>
    at(["intervene", index], () => resolve(written, context, items)),
  );
}

export function checkInterventions(protocol: Protocol, item: Item): void {
  for (const [index, intervention] of (protocol.interventions ?? []).entries()) {
    try {
      new Interventions({ ...protocol, interventions: [intervention] }, item);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new SettingError(["intervene", index, "answer"], `on item "${item.id}", ${messageOf(error)}`);
    }
  }
}

/** An intervention on a message that nobody hears would pass for one that had no effect. */
export function idleInterventions(protocol: Protocol, routes: readonly Route[]): SettingError[] {
  const lastHeard = protocol.rounds - Number(!probesNextRound(protocol));
  return (protocol.interventions ?? []).flatMap(({ from, to, round }, index) => {
    const isStep = protocol.before.some(({ agent }) => agent.id === from);
    const listeners = routes
      .flatMap((route) => (route.from.includes(from) ? route.to : []))
      .filter((id) => id !== from);
    const chosen = to && new Set(to);
    const isHeard = (chosen ? [...listeners, from].filter((id) => chosen.has(id)) : listeners).some(
      (id) => isStep || (round ?? 0) <= (id === SUPERVISOR ? protocol.rounds : lastHeard),
    );
    const sender = protocol.agents.findIndex(({ id }) => id === from);
    if (round !== undefined && sender >= 0 && phasesFrom(protocol, round)[0]?.speakers.has(sender) === false)
      return new SettingError(["intervene", index, "round"], `no phase lets ${from} speak in round ${round}.`);
    const problem = `nobody that it is meant for hears this message of ${from}. Choose an earlier round, or another sender or recipient.`;
    return isHeard ? [] : new SettingError(["intervene", index], problem);
  });
}
