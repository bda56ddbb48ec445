// Subgroups of items, conditions or agents, by their attributes.
import { type Condition, factorsOf, type Item, type Run, SettingError, type StudyData, suggest } from "@delibera/core";
import { groupBy, naturalOrder, remembered } from "@delibera/stats";
import { chosenAgents } from "./agents.js";
import type { Evidence } from "./comparisons.js";
import { Arm, type Outcome, outcomeOf, withoutPlaceholderGold } from "./outcome.js";
import { placeOf, type Subset } from "./sample.js";
import type { Tally } from "./tally.js";

const AGENT = "agent";
const NO_VALUE = "(none)";
/** Each level is set against all the others, which takes time in proportion to their number. */
export const MOST_LEVELS = 100;

const isOfAgent = (attribute: string): boolean => attribute === AGENT || attribute.startsWith(`${AGENT}.`);
const agentsAttribute = (name: string): string => `${AGENT}.${name}`;

function ownValue<Value>(values: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(values, name)
    ? values[name]
    : Object.entries(values).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

function ofRun({ item, attributes }: Pick<Run, "item" | "attributes">, attribute: string): string {
  return (
    (ownValue(attributes, attribute) ??
      (attribute === "item" ? item : ownValue(attributes, attribute.replace(/^item\./, "")))) ||
    NO_VALUE
  );
}

/** Each agent's value of an attribute, which may be one of the whole run. It is empty for an agent that has none. */
function ofAgents(run: Run, attribute: string): (agent: number) => string {
  if (!isOfAgent(attribute)) return () => ofRun(run, attribute);
  const name = attribute.slice(AGENT.length + 1);
  const values = ownValue(run.agentAttributes, name) ?? (name === "" || name === "id" ? run.agents : []);
  return (agent) => values[agent] ?? "";
}

function checkKnown(attributes: readonly string[], names: Iterable<string>): void {
  const known = [...new Set(["item", AGENT, ...names])];
  const lower = new Set(["agent.id", ...known].map((name) => name.toLowerCase()));
  const stray = attributes.find(
    (name) => ![name, name.replace(/^item\./, "")].some((one) => lower.has(one.toLowerCase())),
  );
  if (stray === undefined) return;
  const hint = isOfAgent(stray) ? "" : ` An agent's is written ${agentsAttribute(stray)}.`;
  throw new SettingError(["by"], `there is no attribute "${stray}". ${suggest(stray, known)}${hint}`);
}

/** Before a run, only the attributes of items and conditions are known. */
export function checkAttributes(
  by: readonly string[][],
  conditions: readonly Condition[],
  items: readonly Item[],
): void {
  const fields = items.flatMap((item) => Object.keys(item.fields));
  checkKnown(
    by.flat().filter((name) => !isOfAgent(name)),
    [...factorsOf(conditions).keys(), ...fields],
  );
}

/** The outcomes at one level of some attributes and at all their other levels, by condition. */
export interface Subgroup {
  level: string;
  inside: ReadonlyMap<string, Arm>;
  outside: ReadonlyMap<string, Arm>;
}

export interface Grouping {
  attributes: string[];
  isOfAgents: boolean;
  levels: string[];
  /** One at a time, since each holds all the outcomes. */
  subgroups(): Iterable<Subgroup>;
}

/** Values that differ only in letter case or spacing are one subgroup, which has the first spelling. */
function speller(): (values: string[]) => string {
  const spellings = new Map<string, string>();
  return (values) => {
    const level = values.map((value) => value.trim()).join("/");
    return remembered(spellings, level.toLowerCase().replace(/\s+/g, " "), () => level);
  };
}

const sorted = (levels: Iterable<string>): string[] => [...new Set(levels)].sort(naturalOrder);

function subgroupOf(
  level: string,
  { tallies }: Evidence,
  outcomesOf: (tally: Tally, isInside: boolean) => Outcome[] | Subset<Outcome>,
): Subgroup {
  const [inside, outside] = [true, false].map(
    (isInside) =>
      new Map([...tallies].map(([name, tally]) => [name, new Arm(tally.final.isFile, outcomesOf(tally, isInside))])),
  );
  return { level, inside, outside };
}

function groupingOfRuns(attributes: string[], evidence: Evidence): Grouping {
  const spell = speller();
  const tallies = [...evidence.tallies.values()];
  const levelsIn = new Map(
    tallies.map(({ final }) => [
      final,
      final.entries.map((outcome) => spell(attributes.map((name) => ofRun(outcome, name)))),
    ]),
  );
  const levels = sorted([...levelsIn].flatMap(([{ entries }, own]) => own.filter((_, at) => entries[at].kept.run)));
  return {
    attributes,
    isOfAgents: false,
    levels,
    *subgroups() {
      for (const level of levels) {
        yield subgroupOf(level, evidence, ({ final }, isInside) => {
          const own = levelsIn.get(final) as string[];
          return final.subsetWhere((row) => (own[row] === level) === isInside);
        });
      }
    },
  };
}

/** Agreement among some agents does not follow from that among all, so each subgroup is measured anew. */
function groupingOfAgents(attributes: string[], runs: readonly Run[], data: StudyData, evidence: Evidence): Grouping {
  const { options } = evidence;
  const spell = speller();
  const divided = runs.map((run) => {
    const readers = attributes.map((name) => ofAgents(run, name));
    // A judge without a side is no part of "the other sides".
    const agents = chosenAgents(run, options.among).filter((agent) => readers.every((read) => read(agent) !== ""));
    return { run, agents, levels: Array.from(agents, (agent) => spell(readers.map((read) => read(agent)))) };
  });
  const byCondition = groupBy(divided, ({ run }) => run.condition);
  const levels = sorted(
    divided.flatMap((one) => (one.run.status === "failed" || one.run.status === "skipped" ? [] : one.levels)),
  );
  return {
    attributes,
    isOfAgents: true,
    levels,
    *subgroups() {
      for (const level of levels) {
        yield subgroupOf(level, evidence, (tally, isInside) =>
          (byCondition.get(tally.condition.name) ?? []).flatMap(({ run, agents, levels: own }) => {
            const members = agents.filter((_, at) => (own[at] === level) === isInside);
            return members.length > 0
              ? outcomeOf(tally.means.read(run), placeOf(run, data), tally, members, options)
              : [];
          }),
        );
      }
    },
  };
}

export function groupingsOf(data: StudyData, evidence: Evidence): Grouping[] {
  const { by } = evidence.options;
  if (by.length === 0) return [];
  const runs = by.flat().some(isOfAgent) ? Array.from(data.runs(), withoutPlaceholderGold) : [];
  const outcomes = [...evidence.tallies.values()].flatMap(({ final }) => final.entries);
  if (outcomes.length === 0) return [];
  checkKnown(by.flat(), [
    ...data.items.flatMap(({ fields }) => Object.keys(fields)),
    ...outcomes.flatMap(({ attributes }) => Object.keys(attributes)),
    ...runs.flatMap(({ agentAttributes }) => Object.keys(agentAttributes).map(agentsAttribute)),
  ]);
  return by.map((attributes) =>
    attributes.some(isOfAgent)
      ? groupingOfAgents(attributes, runs, data, evidence)
      : groupingOfRuns(attributes, evidence),
  );
}
