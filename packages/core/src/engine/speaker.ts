import type { Agent } from "../contracts/agent.js";
import type { Message } from "../contracts/channel.js";
import type { Voice } from "../contracts/model.js";
import type { Turn } from "../contracts/run.js";
import type { Answer, Question } from "../contracts/task.js";
import { anonymize } from "./anonymize.js";
import { Chat } from "./chat.js";
import { logEntry } from "./message-log.js";
import type { DeliberationState, TurnContext } from "./state.js";
import { takeToolSteps } from "./tool-steps.js";
import { proseOf, type TakenTurn, takeTurn } from "./turn.js";

/** One node in one phase: its inbox, and the turns that its models take. */
export class Speaker {
  readonly turns: Turn[] = [];
  /** By the opinion of each answer that a model gave. */
  readonly #taken = new Map<Float64Array, TakenTurn>();
  /** By turn. */
  readonly #toolResults: (readonly Message[])[] = [];
  readonly #chat?: Chat;
  readonly #revising: boolean;
  #heard: Message[] = [];
  #context?: TurnContext;

  /** `earlierSamples` counts the node's turns in earlier phases of the round, so that no two share a call or a seed. */
  constructor(
    private readonly state: DeliberationState,
    private readonly agent: Agent,
    private readonly round: number | null,
    private readonly earlierSamples = 0,
  ) {
    const { inboxes, chats, states } = state;
    const hasSpoken = inboxes.startTurn(agent.id) && states.indexOf(agent.id) !== undefined;
    if (agent.history && !chats.has(agent.id)) chats.set(agent.id, new Chat());
    this.#chat = chats.get(agent.id);
    this.#chat?.startTurn();
    this.#revising = this.#chat ? this.#chat.history.length > 0 : hasSpoken;
  }

  /** Reads the inbox, the first time that it is asked for. */
  get context(): TurnContext {
    if (this.#context) return this.#context;
    const { state, agent, round } = this;
    const { inboxes, interventions, scene, protocol } = state;
    const chat = this.#chat;
    const heard = chat ? chat.unseen(inboxes.of(agent.id, chat.turnsToRead)) : inboxes.of(agent.id);
    const changed = interventions.inboxOf(agent.id, heard);
    this.#heard = heard;
    this.#context = {
      agent,
      item: scene.item,
      round,
      revising: this.#revising,
      inbox: anonymize(state, chat?.withOwnReply(changed, heard) ?? changed, agent.id, round),
      showRounds: protocol.memory > 1,
      history: chat?.history,
    };
    return this.#context;
  }

  async prompt(voice: Voice, question: Question): Promise<Answer | null> {
    const { agent, round, turns } = this;
    const { protocol, place, caller, rendered } = this.state;
    const toolbox = protocol.toolboxes?.get(agent.group);
    // The slot is taken at once, so that samples asked for together keep their order.
    const slot = turns.length++;
    const mayEnd =
      protocol.supervisor || protocol.phases || !protocol.schedule.asksEveryone || round === protocol.rounds;
    const request = {
      ...this.context,
      voice,
      question,
      rendered,
      place: [...place, agent.id, round ?? "before", this.earlierSamples + slot],
      reasks: protocol.reasks,
      isContinued: this.#chat && !toolbox && !mayEnd,
    };
    const anonymized = (inbox: Message[]): Message[] => anonymize(this.state, inbox, agent.id, round);
    const begun = toolbox && (await takeToolSteps(request, caller, toolbox, anonymized));
    const taken = await takeTurn({ ...request, toolResults: begun?.results }, caller, begun);
    turns[slot] = taken.turn;
    if (begun) this.#toolResults[slot] = begun.results;
    if (taken.answer) this.#taken.set(taken.answer.opinion, taken);
    return taken.answer;
  }

  /** All that its tools told it in this phase, after anonymization. */
  get toolResults(): Message[] {
    return this.#toolResults.flat();
  }

  /** Unknown for an answer that a rule made from several of the model's, or chose among them. */
  expectedOf(answer: Answer | null): Float64Array | undefined {
    if (this.turns.length === 0) return answer?.opinion;
    return answer && this.turns.length === 1 ? this.#taken.get(answer.opinion)?.expected : undefined;
  }

  /** Records the turns and logs the answer, once the phase has ended. Without a question, the answer is text alone. */
  post(answer: Answer | null, question?: Question, voice?: Voice): void {
    const { agent, round, turns } = this;
    const { log } = this.state;
    this.state.turns.push(...turns);
    const statement = answer && {
      round,
      role: agent.role,
      identity: turns.at(-1)?.identity ?? agent.identity ?? null,
      answer: question?.show(answer.opinion) ?? "",
      text: answer.text,
      ...(agent.showsConfidence && { confidence: answer.confidence }),
    };
    const last = turns.at(-1);
    if (question && last && (last.answer !== statement?.answer || last.text !== statement?.text))
      last.said = statement && { answer: statement.answer, text: statement.text };
    if (statement?.identity) log.identities.add(statement.identity);
    log.append(logEntry(agent.id, log.phase, statement));
    if (!this.#chat || !answer || !question || !voice) return;
    const { revising, inbox } = this.context;
    const { instructions } = proseOf(question, voice) ?? question;
    const taken = this.#taken.get(answer.opinion);
    const reply = taken?.answer?.text === answer.text ? taken.written : undefined;
    const toolResults = taken ? this.#toolResults[turns.indexOf(taken.turn)] : this.toolResults;
    this.#chat.add({ voice, instructions, round, revising, inbox, toolResults }, this.#heard, reply);
  }

  /** Logs what a supervisor or a moderator wrote to the agents. Tells whether all its turns were valid. */
  postRemark(text: string | undefined): boolean {
    this.post(text ? { opinion: new Float64Array(), text } : null);
    return this.turns.every(({ outcome }) => outcome === "valid");
  }
}
