import type { ModelRequest, StoredCall, TurnStep } from "@delibera/core";
import { groupBy, mean, standardDeviation, sum } from "@delibera/stats";
import { promptText } from "../calls/tokens.js";
import type { StudyStore } from "../store/study-store.js";

export interface Range {
  low: number;
  high: number;
}

/** What one turn of some kind takes, re-asks and follow-ups included. */
export interface UsageEstimate {
  /** Per character of the prompt. */
  inputRate: Range;
  /** Whatever the prompt's length, such as search results. */
  extraInput: Range;
  output: Range;
  searches: Range;
  seconds: Range;
  /** The mean characters of a reply that answers, if there was one. */
  replyLength?: number;
}

const MOST_CALLS_READ = 20_000;
const FEWEST_CALLS = 3;
/** A pilot's items are seldom quite like the study's. */
const LEAST_MARGIN = 0.1;
const Z = 2;
export const NONE: Range = { low: 0, high: 0 };

/** Calls of one model, settings and reply fields are alike in length. */
function kindOf({ model, settings, schema, tools }: ModelRequest): string {
  const { think, effort, search, maxTokens } = settings;
  return JSON.stringify([
    model,
    think,
    effort,
    search,
    maxTokens,
    Boolean(tools),
    Object.keys(schema?.properties ?? {}),
  ]);
}

function around(values: number[], factor: number): Range {
  const centre = mean(values) ?? 0;
  const margin = Math.max(LEAST_MARGIN * centre, (Z * (standardDeviation(values) ?? 0)) / Math.sqrt(values.length));
  return { low: factor * Math.max(0, centre - margin), high: factor * (centre + margin) };
}

/** Wilson's interval for a share. */
function shareRange(hits: number, count: number): Range {
  const centre = (hits + Z ** 2 / 2) / (count + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (count - hits)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return { low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** How a model used its tools. */
interface ToolUseEstimate {
  /** How likely it is to call tools in each of its first so many steps. */
  chanceOf(steps: number): Range;
  /** The length of its tools' outputs after so many steps, or by default when it has finished. */
  charactersAfter(steps?: number): Range;
}

/** `calls` are those of one model that offered tools. */
function toolUseIn(calls: StoredCall[]): ToolUseEstimate | undefined {
  const stepsBefore = ({ request }: StoredCall): number => request.messages.filter((one) => "toolCalls" in one).length;
  const turns = calls.filter((call) => stepsBefore(call) === 0).length;
  const calling = calls.filter(({ reply }) => reply.toolCalls).map(stepsBefore);
  const lengths = calls.flatMap((call) => {
    const outputs = call.request.messages.flatMap(({ role, content }) => (role === "tool" ? content.length : []));
    return outputs.length > 0 ? sum(outputs) / stepsBefore(call) : [];
  });
  if (turns < FEWEST_CALLS || (calling.length > 0 && lengths.length === 0)) return undefined;
  return {
    chanceOf: (steps) => shareRange(Math.min(turns, calling.filter((before) => before === steps - 1).length), turns),
    charactersAfter: (steps = calling.length / turns) => (lengths.length > 0 ? around(lengths, steps) : NONE),
  };
}

/** By the key of each re-ask and follow-up in the study's turns and probes, the key of the call that it came after. */
function laterStepsIn({ database }: StudyStore): Map<string, string> {
  const records = "SELECT turns AS record FROM runs UNION ALL SELECT details FROM series";
  const select = `SELECT steps.value FROM (${records}), json_tree(record) AS steps
    WHERE (record LIKE '%["reask",%' OR record LIKE '%["follow-up",%') AND steps.key = 'steps'`;
  const later = new Map<string, string>();
  for (const { value } of database.prepare(select).all()) {
    const steps: [kind: TurnStep["kind"], key: string][] = JSON.parse(value);
    const first = steps.findLastIndex(([kind]) => kind === "call");
    for (const [, key] of steps.slice(first + 1)) later.set(key, steps[first][1]);
  }
  return later;
}

/** What an earlier study shows of the tokens, time and rounds to expect. */
export class Pilot {
  readonly #usages = new Map<string, UsageEstimate>();
  readonly #toolUses: Map<string, ToolUseEstimate | undefined>;
  readonly #rounds: Map<string, { rounds: number; count: number }[]>;

  constructor(store: StudyStore) {
    const later = laterStepsIn(store);
    const withTools: StoredCall[] = [];
    const measured = Array.from(store.calls.sample(MOST_CALLS_READ), (call) => {
      const { key, request, reply } = call;
      if (request.tools) withTools.push(call);
      // A later step adds to the cost of its turn, whose first call is all that a plan sees.
      const first = (later.has(key) && store.calls.request(later.get(key) as string)) || request;
      return reply.usage && !reply.fallback
        ? {
            ...reply.usage,
            kind: kindOf(first),
            isSearch: first.settings.search === true,
            isLater: later.has(key),
            characters: promptText(first).length,
            answerLength: later.has(key) || reply.toolCalls ? [] : reply.text.length,
            seconds: (reply.milliseconds ?? 0) / 1000,
          }
        : [];
    }).flat();
    const byModel = groupBy(withTools, ({ request }) => request.model);
    this.#toolUses = new Map(Array.from(byModel, ([model, calls]) => [model, toolUseIn(calls)]));
    for (const [kind, calls] of groupBy(measured, (call) => call.kind)) {
      const turns = sum(calls.map(({ isLater }) => Number(!isLater)));
      if (turns < FEWEST_CALLS) continue;
      const range = (read: (call: (typeof calls)[number]) => number): Range =>
        around(calls.map(read), calls.length / turns);
      const { isSearch } = calls[0];
      this.#usages.set(kind, {
        inputRate: isSearch ? NONE : range((call) => call.inputTokens / call.characters),
        extraInput: isSearch ? range((call) => call.inputTokens) : NONE,
        output: range((call) => call.outputTokens),
        searches: range((call) => call.searches ?? 0),
        seconds: range((call) => call.seconds),
        replyLength: mean(calls.flatMap((call) => call.answerLength)) ?? undefined,
      });
    }
    const rows = store.database.prepare("SELECT condition, rounds, count(*) AS count FROM runs GROUP BY 1, 2").all();
    this.#rounds = groupBy(rows, ({ condition }) => condition);
  }

  usageOf(request: ModelRequest): UsageEstimate | undefined {
    return this.#usages.get(kindOf(request));
  }

  toolUseOf({ model }: ModelRequest): ToolUseEstimate | undefined {
    return this.#toolUses.get(model);
  }

  /** How likely it is that the call is needed, if the pilot ran its condition that far. */
  chanceOf({ condition, depends }: { condition: string; depends?: { from: number; to: number } }): Range | undefined {
    const reaching = (round = 0): number =>
      sum((this.#rounds.get(condition) ?? []).map(({ rounds, count }) => (rounds > round ? count : 0)));
    const count = reaching(depends?.from);
    return count > 0 ? shareRange(reaching(depends?.to), count) : undefined;
  }
}
