import { groupBy, type SparseRows, sourcesOf, sparseRows, weightsOf } from "@delibera/stats";
import type { Scene } from "../contracts/agent.js";
import { ALL_CHANNELS, type Message, PEER, SELF, SUPERVISOR } from "../contracts/channel.js";
import type { Board } from "./board.js";
import type { Protocol } from "./protocol.js";

/** The only way from one node to another: it follows the channels, and applies their anonymizers. */
export class Mailroom {
  /** This round's graph for each channel that has a topology. */
  graphs = new Map<string, SparseRows>();
  /** What each recipient was delivered, one entry per turn, as far back as memory reaches. */
  readonly #deliveries = new Map<string, Message[][]>();
  #nodes?: string[];

  constructor(
    private readonly protocol: Protocol,
    private readonly scene: Scene,
    private readonly board: Board,
  ) {}

  /** Delivers what is on the board to a recipient, and returns its inbox as it is to be shown. */
  inboxFor(recipient: string, round: number | null): Message[] {
    const earlier = this.#deliveries.get(recipient) ?? [];
    const deliveries = [...earlier, this.#collect(recipient)].slice(-this.protocol.memory);
    this.#deliveries.set(recipient, deliveries);
    // A step's message, or that of an agent which sat a round out, is delivered again but shown once.
    const distinct = new Map(
      deliveries.flat().map((message) => [`${message.channel}\0${message.sender}\0${message.round}`, message]),
    );
    return this.#anonymize([...distinct.values()], recipient, round);
  }

  /** The `peer` graph as rule-driven agents hear it: without failed agents, and without what anonymizers drop. */
  audible(graph: SparseRows, round: number): SparseRows {
    const { agents } = this.protocol;
    const isFiltered = this.#mayDrop(PEER);
    if (!isFiltered && this.board.silentCount === 0) return graph;
    const edges = { sources: [] as number[], targets: [] as number[], weights: [] as number[] };
    for (const [target, { id }] of agents.entries()) {
      const sources = sourcesOf(graph, target);
      const weights = weightsOf(graph, target);
      const kept = isFiltered ? this.#surviving(sources, PEER, id, round) : undefined;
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
  supervised(round: number): { heard: number[]; missing: number[] } {
    const heard = new Set<number>();
    const missing = new Set<number>();
    for (const channel of this.protocol.channels) {
      if ("topology" in channel || !channel.to.has(SUPERVISOR)) continue;
      const senders = channel.from.flatMap((id) => this.board.indexOf(id) ?? []);
      const kept = this.#mayDrop(channel.name) ? this.#surviving(senders, channel.name, SUPERVISOR, round) : undefined;
      for (const sender of senders) {
        if (this.board.isSilent(sender)) missing.add(sender);
        else if (kept?.has(this.protocol.agents[sender].id) !== false) heard.add(sender);
      }
    }
    return { heard: [...heard], missing: [...missing] };
  }

  #mayDrop(channel: string): boolean {
    return this.protocol.anonymizers.has(channel) || this.protocol.anonymizers.has(ALL_CHANNELS);
  }

  #surviving(senders: Iterable<number>, channel: string, recipient: string, round: number): Set<string> {
    const messages = [...senders].flatMap(
      (sender) => this.board.messageFrom(this.protocol.agents[sender].id, channel) ?? [],
    );
    return new Set(this.#anonymize(messages, recipient, round).map(({ sender }) => sender));
  }

  /** Context from steps and the supervisor comes first, then the recipient's own past, then other agents. */
  #collect(recipient: string): Message[] {
    const { agents, channels } = this.protocol;
    const index = this.board.indexOf(recipient);
    const received = channels.flatMap((channel) => {
      const graph = this.graphs.get(channel.name);
      let senders: readonly string[] = [];
      if (!("topology" in channel)) senders = channel.to.has(recipient) ? channel.from : [];
      else if (graph && index !== undefined)
        senders = Array.from(sourcesOf(graph, index), (source) => agents[source].id);
      return senders.flatMap((sender) =>
        sender === recipient ? [] : (this.board.messageFrom(sender, channel.name) ?? []),
      );
    });
    const own = index === undefined ? undefined : this.board.messageFrom(recipient, SELF);
    const isFromAgent = ({ sender }: Message): boolean => this.board.indexOf(sender) !== undefined;
    return [
      ...received.filter((message) => !isFromAgent(message)),
      ...(own ? [own] : []),
      ...received.filter(isFromAgent),
    ];
  }

  #anonymize(inbox: Message[], recipient: string, round: number | null): Message[] {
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
