import { Random, type SparseRows } from "@delibera/stats";
import type { Scene } from "../contracts/agent.js";
import { PEER } from "../contracts/channel.js";
import type { RunStatus, Transcript } from "../contracts/run.js";
import type { Item } from "../contracts/task.js";
import type { StudyEvents } from "../events.js";
import { AgentStates } from "./agent-states.js";
import { brief } from "./briefing.js";
import { Inboxes } from "./inbox.js";
import { Interventions } from "./interventions.js";
import { MessageLog } from "./message-log.js";
import { keepEdges, Network } from "./network.js";
import { Passes } from "./passes.js";
import { type PlannedRound, planRound } from "./plan-round.js";
import { type Protocol, probesNextRound } from "./protocol.js";
import { readSeries } from "./readings.js";
import { review } from "./review.js";
import { Round } from "./round.js";
import { RuleDrivenAgents } from "./rule-driven.js";
import { Speaker } from "./speaker.js";
import type { DeliberationState } from "./state.js";
import type { Caller } from "./turn.js";

export interface DeliberationInput extends Caller {
  protocol: Protocol;
  item: Item;
  replicate: number;
  events?: StudyEvents;
}

/** Runs one item under one condition. The result is a function of the replies alone, whenever they arrive. */
export async function deliberate(input: DeliberationInput): Promise<Transcript> {
  return new Deliberation(input).run();
}

class Deliberation {
  readonly #record: Omit<Transcript, "status"> = { rounds: [], graphs: [], decisions: [], turns: [] };
  readonly #state: DeliberationState;
  readonly #network: Network;
  #lastPlan?: PlannedRound;
  /** Rounds that are alike share one graph, which is then stored once. */
  #lastEdges?: { inputs: unknown[]; edges: SparseRows };

  constructor(private readonly input: DeliberationInput) {
    const { protocol, item, replicate } = input;
    const { agents, before, seed, pairing, condition } = protocol;
    const question = protocol.task.ask(item);
    for (const { rule } of protocol.groups) rule.check?.(question, item);
    protocol.supervisor?.check?.(question, item);
    const arm = pairing === "independent" ? [condition] : [];
    const place = [seed, item.id, replicate, ...arm];
    const draws: Omit<Scene, "agents"> = {
      item,
      question,
      random: (...coordinates) => new Random(...place, ...coordinates),
      itemRandom: (...coordinates) => new Random(seed, item.id, "every replicate", ...arm, ...coordinates),
    };
    const briefed = brief(protocol, draws, replicate);
    if (briefed.assignments) this.#record.assignments = briefed.assignments;
    const scene: Scene = { ...draws, agents: briefed.agents };
    const log = new MessageLog();
    for (const { identity, voice } of [...before.map(({ agent }) => agent), ...agents]) {
      if (identity) log.identities.add(identity);
      if (voice) log.identities.add(voice.model.id);
    }
    const states = new AgentStates(agents, question.dimensions.length);
    const ruleDriven = new RuleDrivenAgents(scene, states);
    const inboxes = new Inboxes(protocol, log, states, ruleDriven, briefed.messages);
    const { turns } = this.#record;
    this.#network = new Network(protocol, question.dimensions.length, scene.random);
    this.#state = {
      protocol,
      place,
      scene,
      states,
      ruleDriven,
      log,
      inboxes,
      chats: new Map(),
      rendered: new Map(),
      caller: input,
      turns,
      interventions: new Interventions(protocol, item),
      roundOf: (agent) => (ruleDriven.entryOf(agent) ?? log.latest(agent))?.statement?.round ?? null,
      occasions: protocol.readsProbabilities || protocol.probes?.length ? [] : undefined,
    };
  }

  async run(): Promise<Transcript> {
    const status = (await this.#runSteps()) ?? (await this.#runRounds());
    const { interventions, occasions } = this.#state;
    const transcript: Transcript = { status, ...this.#record };
    if (interventions.all.length > 0) transcript.interventions = interventions.all;
    if (!occasions) return transcript;
    const isLost = status === "failed" || status === "skipped";
    const { rounds, graphs } = transcript;
    const played = { rounds: [...rounds], graphs: [...graphs], last: rounds.length - 1 };
    if (!isLost && probesNextRound(this.input.protocol)) await this.#playRound(played, true);
    return { ...transcript, series: await readSeries(this.#state, played, isLost) };
  }

  /** Plays the next round, and adds it to `record`. */
  async #playRound({ rounds, graphs }: Pick<Transcript, "rounds" | "graphs">, isSilent = false): Promise<RunStatus> {
    const { interventions, roundOf } = this.#state;
    const plan = await planRound(this.#lastPlan, this.#state, this.#network);
    if (!plan) return "failed";
    this.#lastPlan = plan;
    const graph = plan.graphs.get(PEER);
    if (graph) graphs.push(interventions.graphOf(this.#edgesInUse(graph, plan), roundOf));
    const playing = new Round(plan, this.#state);
    rounds.push(await playing.play(isSilent));
    return playing.hadFailure ? "partial" : "valid";
  }

  /** Where a phase or a moderator chose the speakers, the edges to them from those who have spoken. */
  #edgesInUse(graph: SparseRows, { chosen, order, phase }: PlannedRound): SparseRows {
    if (!chosen) return graph;
    const { states, log, scene } = this.#state;
    const inputs = [graph, chosen, states.waitingCount];
    if (!phase?.task && this.#lastEdges?.inputs.every((input, at) => input === inputs[at]))
      return this.#lastEdges.edges;
    const speaks = new Uint8Array(scene.agents.length);
    for (const agent of chosen) speaks[agent] = 1;
    const isHeard = (agent: number): boolean =>
      !states.isWaiting(agent) ||
      log.latest(scene.agents[agent].id) !== undefined ||
      (order.length > 1 && speaks[agent] === 1);
    this.#lastEdges = { inputs, edges: keepEdges(graph, (source, target) => speaks[target] === 1 && isHeard(source)) };
    return this.#lastEdges.edges;
  }

  async #runSteps(): Promise<RunStatus | undefined> {
    for (const { agent, task } of this.input.protocol.before) {
      const speaker = new Speaker(this.#state, agent, null);
      const question = task.ask(this.input.item);
      const answer = await speaker.prompt(agent.voice, question);
      this.#state.log.phase++;
      speaker.post(answer, question);
      if (!answer) return "failed";
      if (answer.skip) return "skipped";
    }
    return undefined;
  }

  async #runRounds(): Promise<RunStatus> {
    const { protocol, item, replicate, events } = this.input;
    const { condition, supervisor, agents } = protocol;
    const { states, interventions, roundOf } = this.#state;
    const { rounds, decisions } = this.#record;
    const passes = new Passes(protocol);
    let status: RunStatus = "valid";
    for (let round = 0; round <= protocol.rounds; round++) {
      const played = await this.#playRound(this.#record);
      if (played === "failed") return played;
      interventions.endRound(round, roundOf);
      const opinions = rounds[round];
      events?.emit("round.completed", { condition, item: item.id, replicate, round, opinions });
      if (states.failed.size === agents.length) return "failed";
      if (played === "partial") status = played;
      if (!supervisor) continue;
      passes.add(this.#lastPlan as PlannedRound);
      const decision = await review(supervisor, this.#state, rounds, passes.ends);
      if (!decision) return "failed";
      decisions.push(decision);
      if (decision.action === "stop") break;
    }
    return status;
  }
}
