import type { Origin, Span } from "@delibera/core";
import type { CallRecord, RunEntry, RunRecord, SpanRecord, TurnRecord } from "../page/payload.js";
import type { Prompt } from "./differences.js";
import type { Reader, Study } from "./study.js";
import { keyedTurns } from "./turn-keys.js";

/** One deliberation, unpacked to be shown. */
export class Arm {
  readonly name: string;
  readonly read: Reader;
  readonly record: RunRecord;
  /** By their keys in the address. */
  readonly turns: Map<string, TurnRecord>;
  /** The last round that its condition allows. */
  readonly lastAllowed?: number;

  constructor(study: Study, entry: RunEntry) {
    this.name = entry.condition;
    this.read = study.readerFor(entry);
    this.record = this.read(entry.record);
    this.turns = keyedTurns(this.record, this.read);
    this.lastAllowed = study.payload.conditions.find(({ name }) => name === entry.condition)?.settings?.rounds;
  }

  callOf({ calls }: TurnRecord, attempt: number): CallRecord | undefined {
    return attempt < calls.length ? this.read(calls[attempt]) : undefined;
  }

  promptOf(turn: TurnRecord, attempt: number): Prompt | undefined {
    const call = this.callOf(turn, attempt);
    if (!call) return undefined;
    return {
      messages: call.messages.map(({ role, lines }) => ({ role, content: lines.map(this.read<string>).join("\n") })),
      spans: this.#spansOf(turn.steps.filter(({ kind }) => kind !== "tool")[attempt]?.spans ?? turn.spans),
      given: (this.callOf(turn, 0) ?? call).messages.length,
      saidBy: (from) => this.#saidBy(from),
    };
  }

  #spansOf(records: readonly SpanRecord[]): Span[] {
    let end = 0;
    return records.map(([message, gap, length, origin]) => {
      end += gap + length;
      return { message, start: end - length, end, from: this.read<Origin>(origin) };
    });
  }

  /** Unknown for a sender that took no turn, or several of which a rule made one message. */
  #saidBy({ sender, round }: Origin): { answer?: string; text?: string } | undefined {
    const { agents, decisions } = this.record;
    const feedback = round === null || agents.includes(sender) ? undefined : decisions[round]?.feedback;
    if (feedback) return { text: feedback };
    const turns = [...this.turns.values()].filter((turn) => turn.agent === sender && turn.round === round);
    return turns.length === 1 ? turns[0] : undefined;
  }
}
