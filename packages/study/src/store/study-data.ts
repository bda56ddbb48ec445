import {
  type Condition,
  type ConditionSpec,
  type Item,
  itemView,
  type ProbeSpec,
  probedRounds,
  type Run,
  SPOKEN,
  type StudyData,
  seriesNames,
  type Transcript,
  withOpenChoices,
} from "@delibera/core";
import { markDuplicates } from "@delibera/scenario";
import { groupBy } from "@delibera/stats";
import { agentAttributesUnder } from "./agent-attributes.js";
import { parseStored } from "./database.js";
import { unscoredAmong } from "./kept-series.js";
import { countEarlierScorers, currentLook } from "./looks.js";
import type { StoredAgents } from "./stored-agents.js";
import type { StoredQuestion, StudyStore } from "./study-store.js";

/** Whether a stored deliberation on one of the items still lacks a probe that was added to its condition. */
function awaitsProbes(store: StudyStore, specs: ReadonlyMap<string, ConditionSpec>, items: readonly Item[]): boolean {
  if (![...specs.values()].some(({ probes }) => probes)) return false;
  const ids = new Set(items.map(({ id }) => id));
  return store.runs.finished().some(({ condition, item, series }) => {
    const probes = Object.keys(specs.get(condition)?.probes ?? {});
    return ids.has(item) && probes.some((name) => !series.includes(name));
  });
}

/** Notes the study's scorers on each condition, with the deliberations on the items that they have yet to score. */
function addScorers(conditions: Condition[], store: StudyStore, items: readonly Item[]): void {
  const scorers = store.scorers();
  if (Object.keys(scorers).length === 0) return;
  const ids = new Set(items.map(({ id }) => id));
  const runs = store.runs.finished().filter(({ item }) => ids.has(item));
  const unscored = groupBy(unscoredAmong(runs, conditions, scorers), ({ condition }) => condition);
  for (const condition of conditions)
    Object.assign(condition, { scorers, unscored: unscored.get(condition.name)?.length ?? 0 });
}

/** Notes on each probe's series whom it asked and when, so that a blank is known to be lost or never asked for. */
function markProbed({ rounds, series = {} }: Transcript, probes: Record<string, ProbeSpec>): void {
  for (const [name, own] of Object.entries(series)) {
    if (!Object.hasOwn(probes, name)) continue;
    const probed = new Set(probedRounds(probes[name], rounds.length - 1));
    own.unprobed = [...own.rounds.keys()].filter((round) => !probed.has(round));
    own.probedFrom = new Map(own.turns?.toReversed().map(({ agent, round }) => [agent, Number(round)]));
  }
}

export interface Selection {
  /** Covers every stored item. The default is those that the latest run named. */
  allItems?: boolean;
}

/** The read-only view of a study that analyzers get. Conditions keep the order in which they were added. */
export function studyData(store: StudyStore, { allItems }: Selection = {}): StudyData {
  const { database } = store;
  const chosen = allItems ? "items ORDER BY rowid" : "items WHERE position NOT NULL ORDER BY position";
  const itemRows = database.prepare(`SELECT rowid, item FROM ${chosen}`).all();
  const items: Item[] = itemRows.map((row) => parseStored(row.item, database));
  const rowIds: number[] = itemRows.map(({ rowid }) => rowid);
  const planned = `SELECT total(replicates) FROM cells WHERE condition = name AND item IN (SELECT id FROM ${chosen})`;
  const rows = database.prepare(`SELECT *, (${planned}) AS planned FROM conditions ORDER BY rowid`).all();
  const specs = store.specs();
  const firstCell = database.prepare("SELECT item FROM cells WHERE condition = ? LIMIT 1");
  const conditions = markDuplicates(
    rows.map(
      ({ name, planned, ...row }): Condition => ({
        name,
        planned,
        levels: parseStored(row.levels, database),
        hides: parseStored(row.hides, database),
        spec: specs.get(name),
        isFreeText: store.cell(name, firstCell.get(name)?.item ?? "")?.question.dimensions.length === 0,
      }),
    ),
  );

  function* runsOf({ name: condition, levels, spec }: Condition, agents: StoredAgents): Generator<Run> {
    const attributesOf = agentAttributesUnder(spec, agents);
    const cells = store.cellsOf(condition);
    for (const [index, item] of items.entries()) {
      const cell = cells.get(rowIds[index]);
      if (!cell) continue;
      const [replicates, question] = cell;
      const { wording: _, ...space }: StoredQuestion = JSON.parse(store.texts.textOf(question));
      const { id, text: _text, gold: _gold, ...fields } = itemView(item);
      const attributes = { ...fields, ...levels };
      for (let replicate = 0; replicate < replicates; replicate++) {
        const transcript = store.runs.load({ condition, item: id, replicate });
        if (!transcript) continue;
        if (spec?.probes) markProbed(transcript, spec.probes);
        const agentAttributes = attributesOf(transcript, item);
        // Not spread, which would read the opinions of a large run whether or not they are wanted.
        yield Object.assign(transcript, {
          ...space,
          condition,
          item: id,
          replicate: String(replicate),
          attributes,
          agents: agents.ids,
          agentAttributes,
        });
      }
    }
  }

  const places = new Map(conditions.map(({ name }, index) => [name, index]));
  addScorers(conditions, store, items);
  const look = currentLook(store);
  const awaitsSeries = conditions.some(({ unscored }) => unscored) || awaitsProbes(store, specs, items);
  const isSimulated =
    store.getMeta<boolean>("simulated") ?? (!store.getMeta<boolean>("callsModels") && store.calls.isEmpty);
  return withOpenChoices({
    name: store.getMeta<string>("name") ?? "study",
    description: store.getMeta<string>("description"),
    has: ["trajectories", "decisions", "outcomes", "usage", "prompts"],
    seed: store.getMeta<number>("seed") ?? 0,
    simulated: isSimulated || Object.values(store.scorers()).some((scorer) => scorer.isSimulated),
    look: typeof look === "number" && awaitsSeries ? "interim" : look,
    earlierScorers: countEarlierScorers(store),
    series: [...new Set([SPOKEN, ...conditions.flatMap(seriesNames)])],
    conditions,
    items,
    *runs(only) {
      for (const name of only ? [only.condition] : places.keys()) {
        const index = places.get(name);
        if (index !== undefined) yield* runsOf(conditions[index], parseStored(rows[index].agents, database));
      }
    },
    call: (key) => store.calls.call(key),
    request: (key) => store.calls.request(key),
    reply: (key) => store.calls.reply(key),
    toolResult: (key) => store.tools.result(key),
  });
}
