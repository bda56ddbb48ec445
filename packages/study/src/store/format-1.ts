// All that is known of format 1, which commit 6bec9ba wrote.
import {
  type ConditionSpec,
  conditionSpec,
  type Origin,
  PEER,
  type PluginSpec,
  revisedParts,
  SELF,
  SPOKEN,
  type Span,
  type StoredCall,
  type Turn,
} from "@delibera/core";
import { CallTable } from "./call-table.js";
import { type Database, parseStored } from "./database.js";
import { SCHEMA } from "./schema.js";
import type { StoredAgents } from "./stored-agents.js";
import { packTurns } from "./stored-turns.js";
import { TextTable } from "./text-table.js";

type Named<Value> = Record<string, Value>;
/** A plugin was `{ name: options }`, with the models that it prompts among its options. */
type OldPlugin = Named<unknown>;
type OldSpan = Omit<Span, "from"> & { from?: Pick<Origin, "channel" | "sender" | "round"> };
type OldTurn = Omit<Turn, "steps" | "spans"> & { spans: OldSpan[] };

interface OldCondition {
  task: OldPlugin;
  before: Named<{ task: OldPlugin }>;
  agents: Named<{ rule: OldPlugin }>;
  channels: Named<{ topology?: OldPlugin }>;
  anonymize: Named<OldPlugin[]>;
  schedule: OldPlugin;
  supervisor?: OldPlugin;
  plugins?: Named<string>;
}

const CHANGED_TABLES = ["conditions", "items", "cells", "calls", "runs"];
const OWN_HEADING = "## Your earlier answer";
const LABEL = /^From (?:a participant|(?<role>.*?)(?:(?:, )?model: (?<identity>.*?))?(?:(?:, )?round \d+)?):$/d;

function mapValues<From, To>(entries: Named<From>, change: (value: From) => To): Named<To> {
  return Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, change(value)]));
}

function pluginSpec(plugin: OldPlugin): PluginSpec {
  const [[name, options]] = Object.entries(plugin);
  const { voices, ...others } = Object(options);
  return Array.isArray(voices) && voices[0]?.template !== undefined
    ? { name, options: others, voices }
    : { name, options };
}

function specOf(old: OldCondition): ConditionSpec {
  const spec = conditionSpec.parse({
    ...old,
    task: pluginSpec(old.task),
    before: mapValues(old.before, (step) => ({ ...step, task: pluginSpec(step.task) })),
    agents: mapValues(old.agents, (group) => ({ ...group, rule: pluginSpec(group.rule) })),
    channels: mapValues(old.channels, (channel) =>
      channel.topology ? { topology: pluginSpec(channel.topology) } : channel,
    ),
    anonymize: mapValues(old.anonymize, (chain) => chain.map(pluginSpec)),
    schedule: pluginSpec(old.schedule),
    supervisor: old.supervisor && pluginSpec(old.supervisor),
    digests: mapValues(old.plugins ?? {}, (digest) => [digest]),
  });
  // Everything was at its first revision.
  return { ...spec, revisions: Object.fromEntries(revisedParts(spec).map((name) => [name, 1])) };
}

/** What the built-in schedules of that time now declare. */
function scheduleMarks({ schedule, rounds }: ConditionSpec): Partial<StoredAgents> | undefined {
  return new Map<string, Partial<StoredAgents>>([
    ["sequential", { inTurn: true }],
    ["random-pairs", { pairedRounds: Array.from({ length: rounds }, (_, at) => at + 1) }],
  ]).get(schedule.name);
}

/** A message was a label's line, its answer, then its text in quoted lines. */
function fieldsOf(shown: string): Origin["fields"] {
  const [label] = shown.split("\n", 1);
  const { role, identity } = LABEL.exec(label)?.indices?.groups ?? {};
  const quote = shown.indexOf("\n> ");
  const answerEnd = quote < 0 ? shown.length : quote;
  return {
    ...(role && role[1] > role[0] && { role }),
    ...(identity && { identity }),
    ...(answerEnd > label.length && { answer: [label.length + 1, answerEnd] }),
    ...(quote >= 0 && { text: [quote + 3, shown.length] }),
  };
}

/** Spans did not say where a message's fields stand, or under which heading, so both are read from the prompt. */
function turnOf(turn: OldTurn, call: StoredCall | undefined): Turn {
  let heading = "";
  const spans = turn.spans.map(({ from, ...span }, index): Span => {
    const content = call?.request.messages[span.message].content ?? "";
    const previous = turn.spans[index - 1];
    if (previous?.message !== span.message) heading = "";
    const between = content.slice(previous?.message === span.message ? previous.end : 0, span.start);
    heading = between.match(/^## .*/gm)?.at(-1) ?? heading;
    if (!from) return span;
    const section = heading === OWN_HEADING ? SELF : from.channel === SELF ? PEER : from.channel;
    return { ...span, from: { ...from, section, fields: fieldsOf(content.slice(span.start, span.end)) } };
  });
  return { ...turn, spans, steps: turn.calls.map((key, index) => ({ kind: index === 0 ? "call" : "reask", key })) };
}

/** Rewrites a study of format 1 in the present format. Call it within a transaction, so that a kill undoes it. */
export function migrateFormat1(database: Database): void {
  for (const table of CHANGED_TABLES) database.exec(`ALTER TABLE ${table} RENAME TO old_${table}`);
  database.exec(SCHEMA);
  const texts = new TextTable(database);
  const calls = new CallTable(database, texts);
  const rowsOf = (columns: string, table: string): ReturnType<ReturnType<Database["prepare"]>["iterate"]> =>
    database.prepare(`SELECT ${columns} FROM old_${table} ORDER BY rowid`).iterate();

  const insertCondition = database.prepare("INSERT INTO conditions VALUES (?, ?, ?, ?, ?)");
  for (const { name, levels, hides, resolved, agents } of rowsOf("*", "conditions")) {
    const spec = specOf(parseStored(resolved, database));
    const marked = { ...parseStored(agents, database), ...scheduleMarks(spec) };
    insertCondition.run(name, levels, hides, JSON.stringify(spec), JSON.stringify(marked));
  }
  const insertCell = database.prepare("INSERT INTO cells VALUES (?, ?, ?, ?)");
  for (const { condition, item, replicates, question } of rowsOf("*", "cells"))
    insertCell.run(condition, item, replicates, texts.idOf(question));
  for (const row of rowsOf("*", "calls")) {
    const [request, reply, sent] = [row.request, row.reply, row.sent].map((json) => parseStored(json, database));
    calls.save({ key: row.key, request }, { ...reply, sent: sent ?? undefined });
  }
  const insertRun = database.prepare(
    "INSERT INTO runs SELECT condition, item, replicate, status, calls, rounds, graphs, decisions, ?, NULL, NULL FROM old_runs WHERE rowid = ?",
  );
  for (const row of rowsOf("rowid, turns", "runs")) {
    const turns = parseStored(row.turns, database).map((turn: OldTurn) => turnOf(turn, calls.call(turn.calls[0])));
    insertRun.run(JSON.stringify(packTurns(turns, texts)), row.rowid);
  }
  database.exec(`
    INSERT INTO items SELECT id, item, rowid FROM old_items ORDER BY rowid;
    INSERT INTO series SELECT condition, item, replicate, '${SPOKEN}', opinions, NULL, NULL FROM old_runs ORDER BY rowid;
    DELETE FROM meta WHERE key = 'refused'`);
  for (const table of CHANGED_TABLES) database.exec(`DROP TABLE old_${table}`);
}
