import { groupBy, remembered, type SparseRows } from "@delibera/stats";
import type { Message } from "../contracts/channel.js";
import type { Intervention } from "../contracts/run.js";
import type { Item } from "../contracts/task.js";
import { fillTemplate, itemView } from "../template.js";
import { keepEdges } from "./network.js";
import type { Protocol } from "./protocol.js";

const recipientSets = new WeakMap<readonly string[], Set<string>>();

/** Whether an intervention changes what `recipient` hears of its sender's message of `round`. */
export function reaches({ from, to, round: chosen }: Intervention, recipient: string, round: number | null): boolean {
  if (chosen !== undefined && chosen !== round) return false;
  if (!to) return recipient !== from;
  return remembered(recipientSets, to, () => new Set(to)).has(recipient);
}

/** The round of an agent's latest statement. */
export type RoundOf = (agent: string) => number | null;

/** The interventions on one item. They change what is heard, and never the record of what was said. */
export class Interventions {
  readonly all: Intervention[] = [];
  /** The index of each sender that is an agent, and the opinion that takes the place of its own. */
  readonly #ofAgents = new Map<Intervention, { agent: number; opinion?: Float64Array }>();

  /** Throws `InputError` for an answer that the sender's task cannot read. */
  constructor(
    private readonly protocol: Pick<Protocol, "interventions" | "agents" | "before" | "task">,
    item: Item,
  ) {
    const { interventions = [], agents, before } = protocol;
    const fill = (template: string): string => fillTemplate(template, { item: itemView(item) });
    for (const { items, answer, text, ...rest } of interventions) {
      if (items && !items.includes(item.id)) continue;
      const intervention: Intervention = text === undefined ? rest : { ...rest, text: fill(text) };
      const agent = agents.findIndex(({ id }) => id === rest.from);
      let opinion: Float64Array | undefined;
      if (answer !== undefined) {
        const question = (before.find(({ agent }) => agent.id === rest.from) ?? protocol).task.ask(item);
        opinion = question.read(fill(answer));
        intervention.answer = question.show(opinion);
        // The sender's own explanation would argue for the answer that is gone.
        intervention.text ??= "";
        const values = Array.from(opinion, (value, at) => [question.dimensions[at], value]);
        if (agent >= 0) Object.assign(intervention, { opinion: Object.fromEntries(values), standing: [] });
      }
      this.all.push(intervention);
      if (agent >= 0) this.#ofAgents.set(intervention, { agent, opinion });
    }
  }

  /** Records which replaced answers stand. Under some schedules, an agent's latest answer is from an earlier round. */
  endRound(round: number, roundOf: RoundOf): void {
    for (const { from, round: chosen, standing } of this.all)
      if (chosen === undefined || chosen === roundOf(from)) standing?.push(round);
  }

  inboxOf(recipient: string, inbox: Message[]): Message[] {
    return this.all.reduce(
      (messages, intervention) =>
        messages.flatMap((message) => {
          if (message.sender !== intervention.from || !reaches(intervention, recipient, message.round)) return message;
          const { drop, answer = message.answer, text = message.text } = intervention;
          // The sender's confidence was in the answer that it gave.
          const confidence = intervention.answer === undefined ? message.confidence : undefined;
          return drop ? [] : { ...message, answer, text, confidence };
        }),
      inbox,
    );
  }

  /** The indices of the agents whose latest statement does not reach the recipient. */
  droppedFor(recipient: string, roundOf: RoundOf): number[] {
    return this.#acting(recipient, roundOf).flatMap(([{ drop }, { agent }]) => (drop ? agent : []));
  }

  /** Everyone's opinions as the recipient hears them. */
  opinionsFor(recipient: string, opinions: Float64Array, roundOf: RoundOf): Float64Array {
    let heard = opinions;
    for (const [, { agent, opinion }] of this.#acting(recipient, roundOf)) {
      // A failed turn leaves no message to replace.
      if (!opinion || Number.isNaN(opinions[agent * opinion.length])) continue;
      if (heard === opinions) heard = opinions.slice();
      heard.set(opinion, agent * opinion.length);
    }
    return heard;
  }

  /** Splits agents into those that hear the same opinions. */
  alike(members: ArrayLike<number>, roundOf: RoundOf): ArrayLike<number>[] {
    const replacing = [...this.#ofAgents].flatMap(([intervention, { opinion }]) => (opinion ? intervention : []));
    if (replacing.length === 0) return [members];
    const { agents } = this.protocol;
    const keyOf = (member: number): string =>
      replacing.map((one) => reaches(one, agents[member].id, roundOf(one.from))).join();
    return [...groupBy(Array.from(members), keyOf).values()];
  }

  /** The graph without the edges whose messages are dropped. */
  graphOf(graph: SparseRows, roundOf: RoundOf): SparseRows {
    if (this.#ofAgents.size === 0) return graph;
    const isActive = ({ drop, from, round }: Intervention): unknown =>
      drop && (round ?? roundOf(from)) === roundOf(from);
    const dropping = groupBy(
      [...this.#ofAgents].filter(([one]) => isActive(one)),
      ([, { agent }]) => agent,
    );
    if (dropping.size === 0) return graph;
    const { agents } = this.protocol;
    return keepEdges(
      graph,
      (source, target) => !dropping.get(source)?.some(([one]) => reaches(one, agents[target].id, roundOf(one.from))),
    );
  }

  #acting(recipient: string, roundOf: RoundOf): [Intervention, { agent: number; opinion?: Float64Array }][] {
    return [...this.#ofAgents].filter(([one]) => reaches(one, recipient, roundOf(one.from)));
  }
}
