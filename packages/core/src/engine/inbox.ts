import { remembered, type SparseRows, sourcesOf } from "@delibera/stats";
import { type Message, MODERATOR, PEER, SELF, SUPERVISOR } from "../contracts/channel.js";
import type { AgentStates } from "./agent-states.js";
import type { LogEntry, MessageLog } from "./message-log.js";
import { isModerated, type Protocol } from "./protocol.js";
import type { RuleDrivenAgents } from "./rule-driven.js";

/** The graph of each channel that has one, from the phase `first` until the next round begins. */
interface RoundGraphs {
  first: number;
  graphs: ReadonlyMap<string, SparseRows>;
}

type Link = [channel: string, sender: string];

export function messageOn(channel: string, { id, sender, statement }: LogEntry): Message[] {
  return statement ? [{ id, channel, sender, section: channel, ...statement }] : [];
}

/**
 * Each node's view of the log, before anonymizers. As a phase begins, a node hears the latest statement of everyone
 * that a channel joins to it. An inbox holds all that it has heard over its last `memory` turns.
 */
export class Inboxes {
  readonly #rounds: RoundGraphs[] = [{ first: 0, graphs: new Map() }];
  /** The phases in which each node has had a turn. */
  readonly #turns = new Map<string, number[]>();
  /** The rule-driven agents whose statements someone may remember from this round. */
  #remembered = new Set<number>();

  constructor(
    private readonly protocol: Protocol,
    private readonly log: MessageLog,
    private readonly states: AgentStates,
    private readonly ruleDriven: RuleDrivenAgents,
    /** What the scenario tells each agent. */
    private readonly briefed: ReadonlyMap<string, readonly Message[]>,
  ) {}

  startRound(graphs: ReadonlyMap<string, SparseRows>): void {
    this.#rounds.push({ first: this.log.phase, graphs });
    const { memory, groups, agents, supervisor } = this.protocol;
    if (groups.every(({ rule }) => "speak" in rule)) return;
    if (memory === 1 && !groups.some(({ members }) => agents[members[0]].history)) return;
    const speaking = groups.flatMap(({ rule, members }) => ("speak" in rule ? Array.from(members) : []));
    const listeners = [...speaking.map((agent) => agents[agent].id), ...(supervisor ? [SUPERVISOR] : [])];
    if (isModerated(this.protocol)) listeners.push(MODERATOR);
    const senders = listeners.flatMap((listener) => this.#linksTo(listener, graphs).map(([, sender]) => sender));
    this.#remembered = new Set(senders.flatMap((sender) => this.states.indexOf(sender) ?? []));
    for (const agent of this.#remembered) this.#record(agents[agent].id);
  }

  /** Call it once these agents have spoken. A rule's opinion is overwritten, so it is logged while it is still there. */
  remember(speakers: ArrayLike<number>): void {
    if (this.#remembered.size === 0) return;
    for (const agent of Array.from(speakers))
      if (this.#remembered.has(agent)) this.#record(this.protocol.agents[agent].id);
  }

  /** Notes that the node has a turn in this phase, which moves the reach of its memory on. Tells if it had one before. */
  startTurn(recipient: string): boolean {
    return remembered(this.#turns, recipient, () => []).push(this.log.phase) > 1;
  }

  /** The messages in the order in which they were first heard. */
  of(recipient: string, memory = this.protocol.memory): Message[] {
    const turns = this.#turns.get(recipient) ?? [this.log.phase];
    // An agent that first speaks late has listened since round 0. The supervisor's first turn follows that round.
    const reach = turns.at(-memory) ?? (recipient === SUPERVISOR ? turns[0] : (this.#rounds[1]?.first ?? turns[0]));
    const rounds = this.#rounds.slice(this.#rounds.findLastIndex(({ first }) => first <= reach));
    const heard: { channel: string; entry: LogEntry; phase: number }[] = [];
    const idsByChannel = new Map<string, Set<string>>();
    for (const [index, round] of rounds.entries()) {
      const first = Math.max(reach, round.first);
      const last = index + 1 < rounds.length ? rounds[index + 1].first - 1 : this.log.phase;
      for (const [channel, sender] of this.#linksTo(recipient, round.graphs)) {
        if (last === this.log.phase) this.#record(sender);
        const ids = remembered(idsByChannel, channel, () => new Set());
        for (const entry of this.log.during(sender, first, last)) {
          if (!ids.has(entry.id)) heard.push({ channel, entry, phase: Math.max(first, entry.since) });
          ids.add(entry.id);
        }
      }
    }
    const messages = [...(this.briefed.get(recipient) ?? [])];
    heard.sort((one, other) => one.phase - other.phase);
    for (const { channel, entry } of heard) messages.push(...messageOn(channel, entry));
    return messages;
  }

  /** A rule-driven agent enters the log only when a node that reads messages may be shown it. */
  #record(sender: string): void {
    const entry = this.ruleDriven.entryOf(sender);
    if (entry && entry.since !== this.log.latest(sender)?.since) this.log.append(entry);
  }

  /** Steps and the supervisor come first, then the recipient's own past, then other agents. */
  #linksTo(recipient: string, graphs: RoundGraphs["graphs"]): Link[] {
    const { channels, agents } = this.protocol;
    const index = this.states.indexOf(recipient);
    // A schedule may supply the `peer` graph where the scenario has no topology.
    const all = channels.some(({ name }) => name === PEER) ? channels : [...channels, { name: PEER }];
    const context: Link[] = [];
    const others: Link[] = [];
    for (const channel of all) {
      const graph = graphs.get(channel.name);
      let senders: readonly string[] = [];
      if ("to" in channel) senders = channel.to.has(recipient) ? channel.from : [];
      else if (graph && index !== undefined)
        senders = Array.from(sourcesOf(graph, index), (source) => agents[source].id);
      for (const sender of senders) {
        if (sender === recipient) continue;
        (this.states.indexOf(sender) === undefined ? context : others).push([channel.name, sender]);
      }
    }
    return index === undefined ? [...context, ...others] : [...context, [SELF, recipient], ...others];
  }
}
