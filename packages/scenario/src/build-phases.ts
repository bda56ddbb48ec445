import {
  canonicalJson,
  type Group,
  type Phase,
  type PhaseSpec,
  type PluginSpec,
  type Protocol,
  SettingError,
} from "@delibera/core";
import { at } from "./at.js";
import type { ConditionContext } from "./condition-context.js";
import { listOf } from "./schema.js";
import { loadTemplate } from "./templates.js";

/** A phase of no rounds is left out. One whose speakers are an empty group is kept, so that arms number rounds alike. */
export async function buildPhases(
  context: ConditionContext,
  groups: readonly Group[],
  studyTask: PluginSpec,
): Promise<[Phase[] | undefined, PhaseSpec[] | undefined]> {
  if (!context.settings.phases) return [undefined, undefined];
  const phases: Phase[] = [];
  const specs: PhaseSpec[] = [];
  for (const [index, settings] of context.settings.phases.entries()) {
    const { rounds, who } = settings;
    if (rounds === 0) continue;
    const path = ["phases", index];
    const speakers = new Set(who ? at([...path, "who"], () => context.select(who)) : context.agents.keys());
    const named = settings.task && (await context.create("task", settings.task, [...path, "task"]));
    const [task, taskSpec] = named && canonicalJson(named[1]) !== canonicalJson(studyTask) ? named : [];
    const speaking = groups.filter(({ members }) => members.some((member) => speakers.has(member)));
    const computing = speaking.find(({ rule }) => "begin" in rule);
    if (task && computing) {
      const problem = `the rule of "${computing.name}" answers the study's own task only. Leave it out of \`who\`.`;
      throw new SettingError([...path, "task"], problem);
    }
    if (settings.schedule && phases.length === 0 && rounds === 1) {
      const problem =
        "in round 0 the speakers answer alone, so a schedule would do nothing. Give each a phase of its own.";
      throw new SettingError([...path, "schedule"], problem);
    }
    const [schedule, scheduleSpec] = settings.schedule
      ? await context.create("schedule", settings.schedule, [...path, "schedule"])
      : [];
    const ownVariables = speaking.map(({ name }) => context.variables.beforeSpeaking(name));
    const known = context.variables
      .of("item", "agent")
      .filter((name) => ownVariables.every((own) => own.includes(name)));
    const ask = at([...path, "ask"], () => settings.ask && loadTemplate(settings.ask, known, context.files));
    phases.push({ rounds, speakers, task, ask, schedule });
    specs.push({ who: listOf(who), rounds, task: taskSpec, schedule: scheduleSpec, ask });
  }
  return [phases, specs];
}

/** The first and the last round in which an agent may speak. Both are -1 for one that never does. */
export function roundsOf({ phases, rounds }: Protocol, agent: number): [first: number, last: number] {
  if (!phases) return [0, rounds];
  const speaks = phases.flatMap((phase) => Array<boolean>(phase.rounds).fill(phase.speakers.has(agent)));
  return [speaks.indexOf(true), speaks.lastIndexOf(true)];
}

export function idlePhases({ phases, groups, supervisor }: Protocol): SettingError[] {
  if (!phases) return [];
  const idle = groups
    .filter(({ members }) => !phases.some(({ speakers }) => members.some((member) => speakers.has(member))))
    .map(
      ({ name }) => new SettingError(["agents", name], "no phase lets this group speak. Name it in a phase's `who`."),
    );
  if (!supervisor && phases.every(({ task, speakers }) => task || speakers.size === 0))
    idle.push(new SettingError(["phases"], "nobody answers the study's own task. Leave `task` out of the last phase."));
  return idle;
}
