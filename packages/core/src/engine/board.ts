import type { Agent } from "../contracts/agent.js";
import { type Message, SUPERVISOR } from "../contracts/channel.js";
import type { Question } from "../contracts/task.js";

/** A node's latest words. */
export interface Statement extends Pick<Message, "round" | "role" | "identity" | "answer" | "text"> {
  confidence?: number;
}

/** Shared by a condition's deliberations, since it takes longer to build than a large round takes to play. */
const indicesByAgents = new WeakMap<readonly Agent[], Map<string, number>>();

/** What every node last said. A rule-driven agent's statement is made only when someone is to be shown it. */
export class Board {
  opinions: Float64Array;
  /** The round in which each agent last spoke. */
  readonly #spokeIn: Int32Array;
  /** Every model id and identity met so far. */
  readonly identities = new Set<string>();
  /** How many speaking agents have no statement, because their last turn failed. */
  silentCount = 0;
  readonly #statements = new Map<string, Statement | null>();
  /** Rule-driven agents' statements, kept for their other listeners until opinions change. */
  readonly #made = new Map<string, Statement>();

  constructor(
    readonly agents: readonly Agent[],
    private readonly question: Question,
    private readonly wordsOf: (agent: number, round: number) => string,
  ) {
    this.opinions = new Float64Array(agents.length * question.dimensions.length).fill(Number.NaN);
    this.#spokeIn = new Int32Array(agents.length).fill(-1);
  }

  /** Null records a failed turn, or a supervisor with nothing to say. */
  post(node: string, statement: Statement | null): void {
    if (this.indexOf(node) !== undefined) {
      this.silentCount += Number(statement === null) - Number(this.#statements.get(node) === null);
    }
    this.#statements.set(node, statement);
    if (statement?.identity) this.identities.add(statement.identity);
  }

  /** Marks the end of a phase in which these agents spoke. */
  spoke(agents: ArrayLike<number>, round: number): void {
    if (agents.length === this.#spokeIn.length) this.#spokeIn.fill(round);
    else for (let index = 0; index < agents.length; index++) this.#spokeIn[agents[index]] = round;
    if (this.#made.size > 0) this.#made.clear();
  }

  indexOf(node: string): number | undefined {
    if (node === SUPERVISOR) return undefined;
    let indices = indicesByAgents.get(this.agents);
    if (!indices) {
      indices = new Map();
      for (const [index, { id }] of this.agents.entries()) indices.set(id, index);
      indicesByAgents.set(this.agents, indices);
    }
    return indices.get(node);
  }

  opinionOf(agent: number): Float64Array {
    const size = this.question.dimensions.length;
    return this.opinions.subarray(agent * size, (agent + 1) * size);
  }

  isSilent(agent: number): boolean {
    return this.silentCount > 0 && this.#statements.get(this.agents[agent].id) === null;
  }

  confidenceOf(agent: number): number | undefined {
    return this.#statements.get(this.agents[agent].id)?.confidence;
  }

  /** The sender's latest statement as a message on `channel`, if it has one. */
  messageFrom(sender: string, channel: string): Message | undefined {
    const statement = this.#statements.has(sender) ? this.#statements.get(sender) : this.#ruleDrivenStatement(sender);
    if (!statement) return undefined;
    const { round, role, identity, answer, text } = statement;
    return { channel, sender, round, section: channel, role, identity, answer, text };
  }

  #ruleDrivenStatement(sender: string): Statement | undefined {
    if (this.#made.has(sender)) return this.#made.get(sender);
    const agent = this.indexOf(sender);
    if (agent === undefined || this.#spokeIn[agent] < 0) return undefined;
    const { role, identity = null } = this.agents[agent];
    const round = this.#spokeIn[agent];
    const answer = this.question.show(this.opinionOf(agent));
    const statement = { round, role, identity, answer, text: this.wordsOf(agent, round) };
    this.#made.set(sender, statement);
    return statement;
  }
}
