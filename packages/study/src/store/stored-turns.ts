import type { Origin, Span, Turn, TurnStep } from "@delibera/core";
import { remembered } from "@delibera/stats";
import type { TextTable } from "./text-table.js";

type StoredSpan = [message: number, start: number, end: number, origin?: number];

const MOST_SPANS_IN_PLACE = 32;

/** A turn with its texts, and the origins of its spans, replaced by their numbers in `texts`. */
export interface StoredTurn extends Omit<Turn, "steps" | "calls" | "spans" | "answer" | "text"> {
  steps: [kind: TurnStep["kind"], key: string, spans?: StoredSpan[]][];
  /** A long list is a text of its own, so that analyzers which never look at it need not parse it. */
  spans: StoredSpan[] | number;
  answer?: number[];
  text?: number[];
}

export function packTurns(turns: readonly Turn[], texts: TextTable): StoredTurn[] {
  // A message that many prompts showed alike has one origin.
  const ids = new Map<Origin, number>();
  const pack = ({ message, start, end, from }: Span): StoredSpan => {
    if (!from) return [message, start, end];
    return [message, start, end, remembered(ids, from, () => texts.idOf(JSON.stringify(from)))];
  };
  return turns.map(({ steps, calls: _, spans, answer, text, ...facts }) => ({
    ...facts,
    steps: steps.map(({ kind, key, spans: own }) => (own ? [kind, key, own.map(pack)] : [kind, key])),
    spans: spans.length > MOST_SPANS_IN_PLACE ? texts.idOf(JSON.stringify(spans.map(pack))) : spans.map(pack),
    answer: answer === undefined ? undefined : texts.linesOf(answer),
    text: text === undefined ? undefined : texts.linesOf(text),
  }));
}

/** Changes the stored turns in place, since every analyzer reads every turn and a copy costs as much as parsing it. */
export function unpackTurns(turns: StoredTurn[], texts: TextTable): Turn[] {
  const unpack = ([message, start, end, origin]: StoredSpan): Span =>
    origin === undefined ? { message, start, end } : { message, start, end, from: texts.parsed<Origin>(origin) };
  return turns.map((turn) => {
    const { steps, spans, answer, text } = turn;
    const unpacked = Object.assign(turn as Omit<StoredTurn, "steps" | "spans" | "answer" | "text">, {
      steps: steps.map(([kind, key, own]) => (own ? { kind, key, spans: own.map(unpack) } : { kind, key })),
      calls: steps.filter(([kind]) => kind !== "tool").map(([, key]) => key),
      spans: typeof spans === "number" ? [] : spans.map(unpack),
      answer: answer && texts.join(answer),
      text: text && texts.join(text),
    });
    if (typeof spans !== "number") return unpacked;
    let read: Span[] | undefined;
    return Object.defineProperty(unpacked, "spans", {
      get: () => (read ??= JSON.parse(texts.textOf(spans)).map(unpack)),
      set: (given: Span[]) => (read = given),
    });
  });
}
