import { type Message, SELF } from "../contracts/channel.js";
import type { Exchange } from "./prompt.js";

const nameOf = ({ channel, id }: Message): string => `${channel}\0${id}`;

/**
 * One agent's conversation under `history: chat`. An exchange keeps its inbox as it was shown, so each prompt begins
 * with the one before. A failed turn leaves no exchange, and the next turn is shown its messages.
 */
export class Chat {
  history: readonly Exchange[] = [];
  /** How many turns back, this one included, a message that it was not shown may lie. */
  turnsToRead = Number.POSITIVE_INFINITY;
  readonly #shown = new Set<string>();
  #lastReply = "";

  startTurn(): void {
    this.turnsToRead++;
  }

  /** Those of the messages that no exchange holds. */
  unseen(heard: readonly Message[]): Message[] {
    return heard.filter((message) => !this.#shown.has(nameOf(message)));
  }

  /**
   * Gives the agent's own message its whole reply as text, so that anonymizers act on all of an assistant turn.
   * `heard` is the inbox before interventions: a message that one of them replaced shows what it put there.
   */
  withOwnReply(inbox: readonly Message[], heard: readonly Message[]): Message[] {
    return inbox.map((message) => {
      if (message.channel !== SELF) return message;
      const written = heard.includes(message) ? this.#lastReply : "";
      return { ...message, text: written || [message.text, message.answer].filter(Boolean).join("\n") };
    });
  }

  /** `reply` is the model's own text, where one reply made the answer. */
  add(exchange: Exchange, heard: readonly Message[], reply = ""): void {
    this.history = [...this.history, exchange];
    for (const message of heard) this.#shown.add(nameOf(message));
    this.#lastReply = reply;
    this.turnsToRead = 1;
  }
}
