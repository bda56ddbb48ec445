import { remembered } from "@delibera/stats";
import type { Message } from "../contracts/channel.js";

/** What a node said, before it is put on any channel. */
export type Statement = Pick<Message, "round" | "role" | "identity" | "answer" | "text" | "confidence">;

export interface LogEntry {
  id: string;
  sender: string;
  /** The first phase in which it can be heard. It is the sender's latest until the next entry's. */
  since: number;
  /** Null for a failed turn or a supervisor with no feedback, so that no older statement stands in. */
  statement: Statement | null;
}

export function logEntry(sender: string, since: number, statement: Statement | null): LogEntry {
  return { id: `${sender}#${since}`, sender, since, statement };
}

/** The append-only record of one deliberation. Time is counted in phases: a step, or agents that speak at once. */
export class MessageLog {
  /** The phase under way. */
  phase = 0;
  /** Every model id and identity met so far. */
  readonly identities = new Set<string>();
  readonly #bySender = new Map<string, LogEntry[]>();

  append(entry: LogEntry): void {
    remembered(this.#bySender, entry.sender, () => []).push(entry);
  }

  latest(sender: string): LogEntry | undefined {
    return this.#bySender.get(sender)?.at(-1);
  }

  /** Each entry that was the sender's latest in some phase from `first` to `last`. */
  during(sender: string, first: number, last: number): LogEntry[] {
    const entries = this.#bySender.get(sender) ?? [];
    const start = entries.findLastIndex(({ since }) => since <= first);
    const end = entries.findLastIndex(({ since }) => since <= last);
    return entries.slice(Math.max(0, start), end + 1);
  }
}
