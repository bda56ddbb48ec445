import {
  addToCount,
  type Condition,
  everyTurn,
  type Reply,
  type Run,
  type RunStatus,
  type StudyData,
  type Turn,
} from "@delibera/core";
import { remembered } from "@delibera/stats";
import { ToolTally } from "./tool-use.js";

/** Stands for the model when a content filter turned the request away. */
export const NO_MODEL = "(none)";

export class Consumption {
  calls = 0;
  inputTokens = 0;
  outputTokens = 0;
  thinkingTokens = 0;
  cachedTokens = 0;
  searches = 0;
  cost = 0;
  withoutUsage = 0;
  withoutCost = 0;

  add({ usage, cost }: Reply): void {
    this.calls++;
    if (cost === undefined) this.withoutCost++;
    else this.cost += cost;
    if (!usage) this.withoutUsage++;
    this.inputTokens += usage?.inputTokens ?? 0;
    this.outputTokens += usage?.outputTokens ?? 0;
    this.thinkingTokens += usage?.thinkingTokens ?? 0;
    this.cachedTokens += usage?.cachedTokens ?? 0;
    this.searches += usage?.searches ?? 0;
  }
}

/** Something that befell a turn, as a row of the `incidents` table. */
export interface Incident {
  kind: "fallback" | "ungrounded" | "unsearched" | "invalid" | "refused" | "truncated" | "probe" | "note";
  agent: string;
  detail: string;
  count: number;
}

export class ConditionTally {
  readonly runs: Record<RunStatus, number> = { valid: 0, partial: 0, failed: 0, skipped: 0 };
  readonly turns: Record<"turns" | Turn["outcome"] | "reasks", number> = {
    turns: 0,
    valid: 0,
    invalid: 0,
    refused: 0,
    truncated: 0,
    reasks: 0,
  };
  readonly models = new Set<string>();
  readonly incidents = new Map<string, Incident>();
  readonly consumption = new Consumption();
  /** The finished deliberations that lack a probe which was added since. */
  unprobed = 0;

  constructor(readonly condition: Condition) {}

  note(run: Run, kind: Incident["kind"], agent: string, detail: string, count = 1): void {
    const key = JSON.stringify([kind, agent, detail]);
    const incident = remembered(this.incidents, key, () => ({ kind, agent, detail, count: 0 }));
    addToCount(incident, "count", run, count);
  }
}

interface Version extends Pick<Reply, "model" | "digest" | "substituted" | "unnamed"> {
  consumption: Consumption;
}

export interface Tally {
  conditions: ConditionTally[];
  /** Each call once, however many conditions share it. */
  total: Consumption;
  /** The calls of each scorer, which count in the total and in no condition. */
  scorers: Map<string, Consumption>;
  /** By the model id asked for, each version that answered. */
  answerers: Map<string, Map<string, Version>>;
  tools: ToolTally;
  fallbacks: {
    key: string;
    condition: string;
    item: string;
    replicate: string;
    agent: string;
    round: number | null;
    reply: Reply;
  }[];
}

/** The model id that each agent and step asks for. */
function askedModels({ spec }: Condition): Map<string, string> {
  const voices = spec ? [spec.before, ...Object.values(spec.agents).map((group) => group.voices)] : [];
  return new Map(voices.flatMap((byId) => Object.entries(byId).map(([id, { model }]) => [id, model] as const)));
}

/** Keys take a third of the room when joined, but every later condition then splits them all again. */
const MOST_CONDITIONS_WITH_JOINED_KEYS = 32;

function countStudy(data: StudyData): Tally {
  const study: Tally = {
    conditions: [],
    total: new Consumption(),
    scorers: new Map(),
    answerers: new Map(),
    tools: new ToolTally(data),
    fallbacks: [],
  };
  // A key holds its item and replicate, so only such deliberations share calls. Their keys wait for later conditions.
  const seenEarlier = new Map<string, string | Set<string>>();
  const joinsKeys = data.conditions.length <= MOST_CONDITIONS_WITH_JOINED_KEYS;
  let seen = new Set<string>();
  const countOnce = (asked: string, reply: Reply): void => {
    const { digest, unnamed } = reply;
    const model = reply.ending === "refused" && !reply.usage ? NO_MODEL : reply.model;
    const versions = study.answerers.get(asked) ?? new Map();
    const version = versions.get(model + digest) ?? { model, digest, unnamed, consumption: new Consumption() };
    version.substituted ||= reply.substituted;
    version.unnamed &&= unnamed;
    study.answerers.set(asked, versions.set(model + digest, version));
    version.consumption.add(reply);
    study.total.add(reply);
  };

  const countJudge = (scorer: string, calls: string[]): void => {
    const consumption = remembered(study.scorers, scorer, () => new Consumption());
    const voices = data.conditions[0].scorers?.[scorer]?.voices ?? [];
    for (const key of calls) {
      const reply = seen.has(`${scorer} ${key}`) ? undefined : data.reply(key);
      if (!reply) continue;
      consumption.add(reply);
      const asked = voices.length === 1 ? voices[0].model : data.request?.(key)?.model;
      if (!seen.has(key)) countOnce(reply.fallback?.model ?? asked ?? reply.model, reply);
      seen.add(key).add(`${scorer} ${key}`);
    }
  };

  for (const condition of data.conditions) {
    const tally = new ConditionTally(condition);
    const asked = askedModels(condition);
    study.conditions.push(tally);
    for (const run of data.runs({ condition: condition.name })) {
      const { status, turns, series, item, replicate, agents, agentAttributes } = run;
      const place = `${replicate} ${item}`;
      const earlier = seenEarlier.get(place);
      seen = typeof earlier === "object" ? earlier : new Set(earlier?.split("\n"));
      addToCount(tally.runs, status, run);
      tally.unprobed += Number(Object.keys(condition.spec?.probes ?? {}).some((name) => !series?.[name]));
      for (const { agent, round, outcome, steps, calls, model, problem, notes, probe, scorer } of everyTurn({
        turns,
        series,
      })) {
        if (scorer) {
          countJudge(scorer, calls);
          continue;
        }
        const group = condition.spec?.tools && (agentAttributes.group[agents.indexOf(agent)] ?? agent);
        const toolResults = !probe && group ? study.tools.add(condition, run, group, steps) : undefined;
        if (!probe) {
          addToCount(tally.turns, "turns", run);
          addToCount(tally.turns, outcome, run);
          addToCount(tally.turns, "reasks", run, steps.filter(({ kind }) => kind === "reask").length);
        }
        tally.models.add(model);
        if (outcome !== "valid")
          tally.note(run, probe ? "probe" : outcome, agent, `${probe ? `${probe}: ` : ""}${problem ?? ""}`);
        for (const name in notes) tally.note(run, "note", agent, name, notes[name]);
        let reply: Reply | undefined;
        for (const key of calls) {
          reply = data.reply(key);
          if (!reply) continue;
          tally.consumption.add(reply);
          if (reply.fallback) tally.note(run, "fallback", agent, reply.fallback.model);
          if (seen.has(key)) continue;
          seen.add(key);
          countOnce(reply.fallback?.model ?? asked.get(agent) ?? data.request?.(key)?.model ?? model, reply);
          if (reply.fallback)
            study.fallbacks.push({ key, condition: condition.name, item, replicate, agent, round, reply });
        }
        if (outcome !== "valid") continue;
        // A follow-up does not search, so the reply before it counts.
        if (steps.at(-1)?.kind === "follow-up") reply = data.reply(calls.at(-2) as string);
        if (reply?.grounded === false) tally.note(run, "ungrounded", agent, "a web search was asked for, and none ran");
        const isTextStep = round === null && condition.spec?.before[agent]?.task.name === "text";
        if (isTextStep && toolResults?.every(({ isError }) => isError))
          tally.note(run, "ungrounded", agent, "it has tools, and no call of one succeeded");
        if (isTextStep && !toolResults && reply?.grounded === undefined)
          tally.note(run, "unsearched", agent, "no web search was asked for");
      }
      if (condition !== data.conditions.at(-1)) seenEarlier.set(place, joinsKeys ? [...seen].join("\n") : seen);
    }
  }
  return study;
}

const tallies = new WeakMap<StudyData["runs"], Tally>();

/** One pass over a study serves both analyzers. Each is given its own copy of `data`, with the same `runs`. */
export function tallyOf(data: StudyData): Tally {
  return remembered(tallies, data.runs, () => countStudy(data));
}
