import {
  type Briefing,
  type ConditionSpec,
  checkTemplate,
  EXAMPLES,
  type Group,
  type GroupSpec,
  InputError,
  type Item,
  isDistinctive,
  ONE_FIELD,
  PRIVATE,
  type Protocol,
  piecesOf,
  SCENARIO,
  SettingError,
  type Task,
} from "@delibera/core";
import { Random } from "@delibera/stats";
import { at } from "./at.js";
import type { Route } from "./build-channels.js";
import type { ConditionContext } from "./condition-context.js";
import { loadExamples } from "./examples.js";
import { fieldsIn } from "./named-fields.js";
import { type GroupSettings, listOf } from "./schema.js";
import { loadTemplate } from "./templates.js";

function sidesOf({ sides }: GroupSettings, known: string[]): Pick<GroupSpec, "sides" | "sideOrder"> {
  if (!sides) return {};
  const entries = Array.isArray(sides) ? sides.map((side) => [side, side]) : Object.entries(sides);
  // In a list, a side that is one of the item's fields takes that field's name.
  const named = entries.map(([name, text]) => [String(name).replace(ONE_FIELD, "$1"), String(text)]);
  for (const [, text] of named)
    checkTemplate(
      text,
      known.filter((name) => name !== "agent.side"),
    );
  const sideOrder = named.map(([name]) => name);
  if (sideOrder.length === 0 || new Set(sideOrder).size < named.length) throw new InputError("give each side once.");
  return { sides: Object.fromEntries(named), sideOrder };
}

function privateOf(name: string, { private: given }: GroupSettings, context: ConditionContext): GroupSpec["private"] {
  if (given === undefined) return undefined;
  const told = typeof given === "string" ? { text: given } : given;
  const [common, deal] = [told.common, told.deal].map(listOf);
  for (const entry of [common ?? [], deal ?? []].flat()) checkTemplate(entry, context.variables.of("item"));
  return {
    text: told.text && loadTemplate(told.text, context.variables.beforeSpeaking(name), context.files),
    common,
    deal,
  };
}

/** Builds what each group is told, and adds it to the group's spec. The routes are those of the channels that carry it. */
export async function buildBriefings(
  context: ConditionContext,
  groups: readonly Group[],
  specs: ConditionSpec["agents"],
  task: Task,
): Promise<[Briefing[], Route[]]> {
  const { agents, channels, replicates } = context.settings;
  const briefings: Briefing[] = [];
  for (const { name, members } of groups) {
    const settings = agents[name];
    const { sides, sideOrder = [] } = at(["agents", name, "sides"], () =>
      sidesOf(settings, context.variables.beforeSpeaking(name)),
    );
    const told = at(["agents", name, "private"], () => privateOf(name, settings, context));
    const examples = await at(["agents", name, "examples"], () => loadExamples(settings.examples, task, context));
    if (!sides && !told && !examples) continue;
    if (sides && replicates % sideOrder.length !== 0) {
      const fix = `Make \`replicates\` a multiple of ${sideOrder.length} to balance them on every item.`;
      context.notices.add(`The sides of "${name}" are balanced by chance only. ${fix}`);
    }
    Object.assign(specs[name], sides && { sides, sideOrder }, { private: told, examples: examples?.spec });
    briefings.push({ members, sides, ...told, examples: examples?.choose });
  }
  const routes = ([PRIVATE, EXAMPLES] as const).flatMap((name): Route[] => {
    // An arm whose group is empty keeps the channel, so that an anonymizer on it holds in every arm.
    const holders = Object.keys(agents).filter((group) => agents[group][name] !== undefined);
    if (holders.length === 0) return [];
    if (channels[name]) throw new SettingError(["channels", name], `a group's \`${name}\` uses this name. Rename it.`);
    return [{ name, from: [SCENARIO], to: context.select(holders).map((agent) => context.ids[agent]) }];
  });
  return [briefings, routes];
}

/** An agent with a blank side, or with nothing to hold back, would pass for one that was treated. */
export function checkBriefings({ briefings = [], agents }: Protocol, item: Item): void {
  for (const briefing of briefings) {
    const { sides = {}, text, common, deal, members } = briefing;
    const { group } = agents[members[0]];
    const isBlank = (template: string): boolean =>
      !/\{\{\W*agent\./.test(template) && piecesOf([template], item).length === 0;
    at(["agents", group, "examples"], () => briefing.examples?.(item, new Random(0)));
    const blank = Object.keys(sides).find((name) => isBlank(sides[name]));
    if (blank)
      throw new SettingError(["agents", group, "sides"], `item "${item.id}" leaves the side "${blank}" blank.`);
    if ([listOf(text), common, deal].some((entries) => entries?.every(isBlank)))
      throw new SettingError(["agents", group, "private"], `item "${item.id}" leaves it blank.`);
    const isInText = (piece: string): boolean => item.text.includes(piece) && isDistinctive(piece);
    if (piecesOf([...(text && fieldsIn(text).length > 0 ? [text] : []), ...(deal ?? [])], item).some(isInText)) {
      const fix = "Name the column of the question alone, as in --column text=question.";
      throw new SettingError(
        ["agents", group, "private"],
        `the text of item "${item.id}" holds it, so it is not private. ${fix}`,
      );
    }
  }
}

/** Refuses a prompt that shows another's private fields, which the leak audit would find only once it was paid for. */
export function checkPrivacy(
  { briefings = [], agents, before, phases = [] }: Protocol,
  context: ConditionContext,
): void {
  if (!briefings.some(({ text, common, deal }) => text || common || deal)) return;
  const prompts = [
    ...[...agents, ...before.map(({ agent }) => agent)].flatMap(({ id, group, voice, persona = "" }) =>
      voice ? { reader: id, group, shown: fieldsIn(voice.prompt + voice.template + persona) } : [],
    ),
    ...phases.flatMap(({ ask = "", speakers }) =>
      Array.from(speakers, (agent) => ({ reader: agents[agent].id, group: agents[agent].group, shown: fieldsIn(ask) })),
    ),
    ...context.pluginVoices.flatMap(({ kind, voice }) =>
      kind === "scorer" ? [] : { reader: `the ${kind}`, group: "", shown: fieldsIn(voice.prompt + voice.template) },
    ),
  ];
  for (const { members, text = "", common = [], deal = [] } of briefings) {
    const holder = agents[members[0]].group;
    for (const template of [text, ...common, ...deal]) {
      const fields = fieldsIn(template);
      const leaking = prompts.find(
        ({ group, shown }) =>
          (group !== holder || deal.includes(template)) && fields.every((field) => shown.includes(field)),
      );
      if (!leaking || fields.length === 0) continue;
      const problem = `the prompt of ${leaking.reader} shows {{item.${fields[0]}}} too, so it is not private`;
      throw new SettingError(["agents", holder, "private"], `${problem}. Remove it there, or give it by \`private\`.`);
    }
  }
}
