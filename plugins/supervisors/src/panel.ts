import { InputError, type OpinionSpace, type Review, type ScenarioContext } from "@delibera/core";
import { listInWords } from "@delibera/stats";
import { z } from "zod";

/** Values this close differ by rounding error only: they tie, and one that is this near a threshold is on it. */
export const TOLERANCE = 1e-9;

export const among = z
  .union([z.string(), z.array(z.string()).min(1)])
  .optional()
  .describe("The groups or agents that count. The default is all that the supervisor hears");

export const amongInWords = (names: z.output<typeof among>): string =>
  names === undefined ? "the agents" : `the agents of ${listInWords([names].flat().map((name) => `“${name}”`))}`;

/** The agents that count in one review. */
export type Panel = Pick<Review, "heard" | "missing">;

export const isIncomplete = ({ heard, missing }: Panel): boolean => missing.length > 0 || heard.length === 0;

export function panelOf(names: z.output<typeof among>, { select }: ScenarioContext): (review: Review) => Panel {
  if (names === undefined) return (review) => review;
  const chosen = new Set(select(names));
  if (chosen.size === 0) throw new InputError("`among` names only groups with a `count` of 0, so nobody would count.");
  const counts = (agent: number): boolean => chosen.has(agent);
  return ({ heard, missing }) => ({ heard: heard.filter(counts), missing: missing.filter(counts) });
}

/** This round's values of the given agents, one list for each dimension. */
export function columnsOf({ question, history, round }: Review, agents: readonly number[]): Float64Array[] {
  const size = question.dimensions.length;
  const opinions = history[round];
  return question.dimensions.map((_, dimension) => {
    const column = new Float64Array(agents.length);
    for (let index = 0; index < agents.length; index++) column[index] = opinions[agents[index] * size + dimension];
    return column;
  });
}

export function hasLabels({ kind }: OpinionSpace): boolean {
  return kind === "choice" || kind === "distribution";
}

export function requireOpinions({ dimensions }: OpinionSpace): void {
  if (dimensions.length === 0)
    throw new InputError(
      "this supervisor works on opinions, and the task is free text. Use `judge` or `fixed-rounds`.",
    );
}

export function requireQuantities(question: OpinionSpace): void {
  requireOpinions(question);
  if (question.kind === "open")
    throw new InputError("short answers have no mean and no variance. Use a vote such as `plurality` or `unanimity`.");
}

/** The indices of the largest values. */
export function leadersOf(values: ArrayLike<number>): number[] {
  const all = Array.from(values);
  const largest = all.reduce((a, b) => Math.max(a, b));
  return all.flatMap((value, index) => (value >= largest - TOLERANCE ? [index] : []));
}

/**
 * The tie rule. Each candidate draws a lot from the study's seed, the item, the replicate and its own name, and the
 * lowest lot wins. So a tie ends the same way in every round and condition, whatever the candidates' order.
 */
export function drawLots(tied: readonly string[], { random }: Review): number {
  if (tied.length === 1) return 0;
  const lots = tied.map((name) => random("tie", name).uniform());
  return lots.indexOf(lots.reduce((a, b) => Math.min(a, b)));
}
