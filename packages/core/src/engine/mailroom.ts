import { groupBy, type SparseRows, sourcesOf, sparseRows, weightsOf } from "@delibera/stats";
import type { Review, Scene } from "../contracts/agent.js";
import { ALL_CHANNELS, type Anonymizer, type Message, PEER, SELF, SUPERVISOR } from "../contracts/channel.js";
import { InputError } from "../errors.js";
import type { Board } from "./board.js";
import { noEdges } from "./network.js";
import type { Channel, Protocol } from "./protocol.js";

export type Audience = Pick<Review, "heard" | "missing">;

/** The only way from one node to another: it follows the channels, and applies their anonymizers. */
export class Mailroom {
  /** This round's graph for each channel that has a topology. */
  graphs = new Map<string, SparseRows>();
  /** What each recipient was delivered, one entry per turn, as far back as memory reaches. */
  readonly #deliveries = new Map<string, Message[][]>();
  #nodes?: string[];
  #silence?: SparseRows;
  #wholeAudience?: Audience;

  constructor(
    private readonly protocol: Protocol,
    private readonly scene: Scene,
    private readonly board: Board,
  ) {}

  /** Delivers what is on the board to a recipient, and returns all that it remembers. */
  deliver(recipient: string): Message[] {
    const earlier = this.#deliveries.get(recipient) ?? [];
    const deliveries = [...earlier, this.#collect(recipient)].slice(-this.protocol.memory);
    this.#deliveries.set(recipient, deliveries);
    // A step's message, or that of an agent which sat a round out, is delivered again but shown once.
    const distinct = new Map(
      deliveries.flat().map((message) => [`${message.channel}\0${message.sender}\0${message.round}`, message]),
    );
    return [...distinct.values()];
  }

  /** The `peer` graph as the given rule-driven agents hear it: without failed agents and what anonymizers drop. */
  audible(graph: SparseRows, listeners: ArrayLike<number>, round: number): SparseRows {
    const { agents } = this.protocol;
    const chain = this.#chainOf(PEER);
    if (chain.length === 0 && this.board.silentCount === 0) return graph;
    if (chain.some(({ hides }) => hides.includes("message"))) {
      this.#silence ??= noEdges(agents.length);
      return this.#silence;
    }
    const edges = { sources: [] as number[], targets: [] as number[], weights: [] as number[] };
    for (const target of Array.from(listeners)) {
      const sources = sourcesOf(graph, target);
      const weights = weightsOf(graph, target);
      const kept = chain.length > 0 ? this.#heardByRule(sources, agents[target].id, round) : undefined;
      for (const [edge, source] of sources.entries()) {
        if (this.board.isSilent(source) || kept?.has(agents[source].id) === false) continue;
        edges.sources.push(source);
        edges.targets.push(target);
        edges.weights.push(weights[edge]);
      }
    }
    return sparseRows(agents.length, edges);
  }

  /** The agents whose opinions reach the supervisor, and those whose would have, had they answered. */
  supervised(round: number): Audience {
    const channels = this.protocol.channels.flatMap((channel) =>
      "to" in channel && channel.to.has(SUPERVISOR) ? [channel] : [],
    );
    const isUnfiltered = this.board.silentCount === 0 && channels.every(({ name }) => this.#chainOf(name).length === 0);
    if (isUnfiltered && this.#wholeAudience) return this.#wholeAudience;
    const heard = new Set<number>();
    const missing = new Set<number>();
    for (const { name, from } of channels) {
      const senders = from.flatMap((id) => this.board.indexOf(id) ?? []);
      const shown = this.#chainOf(name).length > 0 && this.anonymize(this.#messages(senders, name), SUPERVISOR, round);
      const kept = shown ? new Set(shown.map(({ sender }) => sender)) : undefined;
      for (const sender of senders) {
        if (this.board.isSilent(sender)) missing.add(sender);
        else if (kept?.has(this.protocol.agents[sender].id) !== false) heard.add(sender);
      }
    }
    const audience = { heard: [...heard], missing: [...missing] };
    if (isUnfiltered) this.#wholeAudience = audience;
    return audience;
  }

  #chainOf(channel: string): Anonymizer[] {
    return [channel, ALL_CHANNELS].flatMap((name) => this.protocol.anonymizers.get(name) ?? []);
  }

  #messages(senders: Iterable<number>, channel: string): Message[] {
    return [...senders].flatMap((sender) => this.board.messageFrom(this.protocol.agents[sender].id, channel) ?? []);
  }

  /** A rule reads the true numbers, so an anonymizer that rewrote an answer would have no effect, unnoticed. */
  #heardByRule(senders: Iterable<number>, recipient: string, round: number): Set<string> {
    const messages = this.#messages(senders, PEER);
    const answers = new Map(messages.map(({ sender, answer }) => [sender, answer]));
    const shown = this.anonymize(messages, recipient, round);
    if (shown.some(({ sender, answer }) => answers.get(sender) !== answer)) {
      throw new InputError(
        `An anonymizer changes the answers that "${recipient}" hears. It is rule-driven, so it can only hear a message as it is or not at all.`,
      );
    }
    return new Set(shown.map(({ sender }) => sender));
  }

  #sendersTo(recipient: string, channel: Channel | { name: string }): readonly string[] {
    if ("to" in channel) return channel.to.has(recipient) ? channel.from : [];
    const graph = this.graphs.get(channel.name);
    const index = this.board.indexOf(recipient);
    if (!graph || index === undefined) return [];
    return Array.from(sourcesOf(graph, index), (source) => this.protocol.agents[source].id);
  }

  /** Context from steps and the supervisor comes first, then the recipient's own past, then other agents. */
  #collect(recipient: string): Message[] {
    const { channels } = this.protocol;
    // A schedule may supply the `peer` graph where the scenario has no topology.
    const all = channels.some(({ name }) => name === PEER) ? channels : [...channels, { name: PEER }];
    const received = all.flatMap((channel) =>
      this.#sendersTo(recipient, channel).flatMap((sender) =>
        sender === recipient ? [] : (this.board.messageFrom(sender, channel.name) ?? []),
      ),
    );
    const isAgent = (node: string): boolean => this.board.indexOf(node) !== undefined;
    const own = isAgent(recipient) ? this.board.messageFrom(recipient, SELF) : undefined;
    return [
      ...received.filter(({ sender }) => !isAgent(sender)),
      ...(own ? [own] : []),
      ...received.filter(({ sender }) => isAgent(sender)),
    ];
  }

  /** An inbox as it is to be shown. */
  anonymize(inbox: Message[], recipient: string, round: number | null): Message[] {
    const { anonymizers, agents, before } = this.protocol;
    if (anonymizers.size === 0) return inbox;
    this.#nodes ??= [...agents.map(({ id }) => id), ...before.map(({ agent }) => agent.id), SUPERVISOR];
    const { item, random } = this.scene;
    const context = { recipient, round, item, random, nodes: this.#nodes, identities: [...this.board.identities] };
    const through = (channel: string, messages: Message[]): Message[] =>
      (anonymizers.get(channel) ?? []).reduce((shown, anonymizer) => anonymizer.apply(shown, context), messages);
    const byChannel = [...groupBy(inbox, ({ channel }) => channel)];
    return through(
      ALL_CHANNELS,
      byChannel.flatMap(([channel, messages]) => through(channel, messages)),
    );
  }
}
