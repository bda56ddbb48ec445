// What the scenario tells each agent in one deliberation: its side, its private information and worked examples.
import type { Agent, Scene } from "../contracts/agent.js";
import { EXAMPLES, type Message, PRIVATE, SCENARIO } from "../contracts/channel.js";
import type { Assignment } from "../contracts/run.js";
import type { Item, Question } from "../contracts/task.js";
import { InputError, messageOf } from "../errors.js";
import { agentView, fillTemplate, itemView } from "../template.js";
import type { Protocol } from "./protocol.js";

export interface Briefed {
  /** The protocol's agents, each with its side. */
  agents: readonly Agent[];
  assignments?: Record<string, Assignment>;
  /** By agent id. */
  messages: ReadonlyMap<string, Message[]>;
}

/** A template that is one field of the item and nothing else. */
export const ONE_FIELD = /^\{\{\s*item\.([^}]+?)\s*\}\}$/;

const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
const FEWEST_WORDS = 4;

/** Whether finding a private text elsewhere shows a leak. A number or a choice may stand there for reasons of its own. */
export const isDistinctive = (text: string): boolean => (text.match(WORD)?.length ?? 0) >= FEWEST_WORDS;

const fill = (template: string, item: Item, agent?: Agent): string =>
  fillTemplate(template, { item: itemView(item), agent: agent && agentView(agent) }).trim();

/** An entry that is one field of the item stands for each text in that field's list. */
export function piecesOf(entries: readonly string[] = [], item: Item): string[] {
  const pieces = entries.flatMap((template) => {
    const field = item.fields[ONE_FIELD.exec(template)?.[1].toLowerCase() ?? ""];
    return field === undefined ? fill(template, item) : Array.isArray(field) ? field : field.split("|");
  });
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

/** An agent's given first opinion. Throws `InputError` if the task cannot read it. */
export function startOf(agent: Agent, item: Item, question: Question): Float64Array | undefined {
  const { start, id } = agent;
  if (start === undefined) return undefined;
  try {
    return question.read(start.includes("{{") ? fill(start, item, agent) : start);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${id} on item "${item.id}": ${messageOf(error)}`) : error;
  }
}

/** A field that names a choice, as by its letter, stands for that choice. A letter beside a text would give the side away. */
function sideOf(template: string, { item, question }: Pick<Scene, "item" | "question">, agent: Agent): string {
  const text = fill(template, item, agent);
  const { kind, dimensions } = question;
  const isAsListed = dimensions.some((choice) => choice.toLowerCase() === text.toLowerCase());
  if (kind !== "choice" || isAsListed || !ONE_FIELD.test(template)) return text;
  try {
    return dimensions[question.read(text).indexOf(1)] ?? text;
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

function messagesOn(channel: string, texts: readonly string[]): Message[] {
  const shared = { channel, sender: SCENARIO, round: null, section: channel, role: null, identity: null, answer: "" };
  return texts.map((text, index) => ({ ...shared, id: `${channel}#${index}`, text }));
}

/** Draws are named by what is dealt and not by the group, so arms that divide their agents otherwise still share them. */
export function brief(
  { agents: listed, briefings = [] }: Pick<Protocol, "agents" | "briefings">,
  scene: Omit<Scene, "agents">,
  replicate: number,
): Briefed {
  const { item, random, itemRandom } = scene;
  const messages = new Map<string, Message[]>();
  if (briefings.length === 0) return { agents: listed, messages };
  const agents = [...listed];
  const assignments = new Map<string, Assignment>();
  // Groups with the same sides are dealt them as one, so that two groups of one agent oppose each other.
  const seatsTaken = new Map<string, number>();
  for (const briefing of briefings) {
    const { members, text, examples } = briefing;
    const sides = Object.entries(briefing.sides ?? {});
    const taken = seatsTaken.get(String(sides)) ?? 0;
    seatsTaken.set(String(sides), taken + members.length);
    // Sides move on by one with each replicate, so that each agent has each equally often.
    const firstSide = sides.length > 0 ? taken + replicate + itemRandom("sides").integer(sides.length) : 0;
    const draws = random("deal");
    const pieces = draws.shuffled(piecesOf(briefing.deal, item));
    const common = piecesOf(briefing.common, item);
    // Where the pieces do not divide evenly, chance says who gets more.
    const firstSeat = draws.integer(members.length);
    const shots = messagesOn(EXAMPLES, examples?.(item, random("examples")) ?? []);
    for (const [seat, member] of members.entries()) {
      const [side, stance] = sides[(firstSide + seat) % sides.length] ?? [];
      if (side !== undefined) {
        const attributes = { ...listed[member].attributes, side: sideOf(stance, scene, listed[member]) };
        agents[member] = { ...listed[member], attributes };
      }
      const agent = agents[member];
      const dealt = pieces.filter((_, index) => (firstSeat + index) % members.length === seat);
      // Mixed, so that a piece's place does not tell whether the others have it too.
      const mixed = common.length > 0 ? random("mix", seat).shuffled([...common, ...dealt]) : dealt;
      const own = [fill(text ?? "", item, agent), ...mixed].filter(Boolean);
      messages.set(agent.id, [...shots, ...messagesOn(PRIVATE, own)]);
      if (side !== undefined || own.length > 0)
        assignments.set(agent.id, { ...(side !== undefined && { side }), ...(own.length > 0 && { private: own }) });
    }
  }
  return { agents, messages, ...(assignments.size > 0 && { assignments: Object.fromEntries(assignments) }) };
}
