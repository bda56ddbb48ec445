// A local server computes only the part of a prompt that differs from its last one.
import type { ModelRequest } from "@delibera/core";

/** A call in a queue. */
export interface Placed {
  /** Lower goes first. A retry keeps its number. */
  number: number;
  /** The number that it was asked with. */
  readonly askedAs: number;
  request: ModelRequest;
  /** Set once it has its final place. */
  isPlaced?: boolean;
  /** Where its prompt stands among those that it was sorted with, from 0 to below 1. */
  position?: number;
}

/** More would save little more, and leave an interrupted study's conditions further apart. */
const MOST_SORTED = 64;

const byNumber = (a: Placed, b: Placed): number => a.number - b.number;
const textOf = ({ messages }: ModelRequest): string => messages.map(({ content }) => content).join("\0");

/**
 * Shares out the numbers of the oldest new calls among them in the order of their prompts, which puts common beginnings
 * side by side. Other calls wait for these, so none starves.
 */
export function sortByPrompt(lists: readonly Placed[][], isBackwards: boolean): void {
  const calls = lists
    .flatMap((list) => list.filter(({ isPlaced }) => !isPlaced))
    .sort(byNumber)
    .slice(0, MOST_SORTED);
  const numbers = calls.map(({ number }) => number);
  const sorted = calls
    .map((call) => ({ call, text: textOf(call.request) }))
    .sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
  for (const [at, { call }] of sorted.entries()) {
    const number = numbers[isBackwards ? calls.length - 1 - at : at];
    Object.assign(call, { number, isPlaced: true, position: at / calls.length });
  }
  for (const list of lists) list.sort(byNumber);
}

/** Puts sorted calls back in the order asked. */
export function unsort(waiting: Placed[]): void {
  for (const call of waiting) Object.assign(call, { number: call.askedAs, position: undefined });
  waiting.sort(byNumber);
}

/** The index of the next call for one of several servers. Each has a stretch of the sorted prompts, and then helps out. */
export function nextFor(waiting: readonly Placed[], server: number, servers: number): number {
  if (servers === 1 || waiting[0].position === undefined) return 0;
  const isOwn = ({ position = -1 }: Placed): boolean => Math.floor(position * servers) === server;
  return Math.max(0, waiting.findIndex(isOwn));
}

/** Whether `next` is all of `earlier` and more, as a chat's next turn, a step with tools or a first revision is. */
export function continues({ messages: next }: ModelRequest, { messages: earlier }: ModelRequest): boolean {
  const last = earlier.length - 1;
  const { content } = earlier[last];
  return (
    (next.length > earlier.length || next[last]?.content.length > content.length) &&
    // The ends are compared first, since many prompts begin alike.
    next[last].content.endsWith(content.slice(-16), content.length) &&
    next[last].content.startsWith(content) &&
    earlier.every((message, at) => at === last || message.content === next[at].content)
  );
}
