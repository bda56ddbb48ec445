import { hash } from "node:crypto";
import type { Question, RunAddress, StudyEvents } from "@delibera/core";
import type { Experiment } from "@delibera/scenario";
import { rescoredItems } from "../scoring.js";
import { keptSeries } from "./kept-series.js";
import { describeAgents } from "./stored-agents.js";
import type { StoredQuestion, StudyStore } from "./study-store.js";

export function describeQuestion(question: Question): StoredQuestion {
  const { kind, dimensions, gold, goldValue, range, rounding, instructions, schema } = question;
  const wording = hash("sha256", JSON.stringify([instructions, schema])).slice(0, 16);
  return { kind, dimensions, gold, goldValue, range, rounding, wording };
}

/** The scenario that later arms are held to. While a run leaves stored arms out, theirs stands. */
function basisAfter(store: StudyStore, { basis, conditions }: Experiment): Experiment["basis"] {
  const stored = store.getMeta<Experiment["basis"]>("basis");
  if (!stored) return basis;
  const names = new Set(conditions.map(({ name }) => name));
  if (store.runs.finished().every(({ condition }) => names.has(condition)))
    return { ...basis, files: { ...stored.files, ...basis.files } };
  const models = { ...Object(basis.settings.models), ...Object(stored.settings.models) };
  return { settings: { ...stored.settings, models }, files: { ...basis.files, ...stored.files } };
}

/**
 * Writes an experiment's conditions and items to a study, once `checkChanges` has passed it. The `outdated`
 * conditions were finished by earlier revisions, and keep the record of that.
 */
export function register(store: StudyStore, experiment: Experiment, outdated: ReadonlySet<string>): void {
  const { database, texts } = store;
  const upsertItem = database.prepare(
    "INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET item = excluded.item, position = excluded.position",
  );
  const upsertCondition = database.prepare(
    `INSERT INTO conditions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET levels = excluded.levels, hides = excluded.hides, spec = excluded.spec, agents = excluded.agents`,
  );
  const upsertCell = database.prepare(
    `INSERT INTO cells VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET replicates = max(replicates, excluded.replicates), question = excluded.question`,
  );

  texts.transaction(() => {
    // A plan with no result binds nothing. Its replies stay, keyed by all that was asked.
    if (store.runs.isEmpty) {
      database.exec(`
        DELETE FROM conditions; DELETE FROM cells; DELETE FROM items;
        DELETE FROM meta WHERE key IN ('basis', 'callsModels')`);
    }
    const storedSpecs = store.specs();
    const corrected = experiment.items.filter((item) => JSON.stringify(store.item(item.id)) !== JSON.stringify(item));
    database.exec("UPDATE items SET position = NULL");
    for (const [position, item] of experiment.items.entries()) upsertItem.run(item.id, JSON.stringify(item), position);
    for (const { name, levels, hides, spec, protocol, replicates } of experiment.conditions) {
      const agents = describeAgents(protocol);
      if (!outdated.has(name)) {
        const stored = storedSpecs.get(name);
        const probes = keptSeries(stored?.probes, spec.probes);
        for (const probe in stored?.probes)
          if (!probes.includes(probe)) store.runs.dropSeries(probe, { condition: name });
        upsertCondition.run(name, ...[levels, hides, spec, agents].map((value) => JSON.stringify(value)));
      }
      for (const item of outdated.has(name) ? corrected : experiment.items.slice(0, experiment.sizes?.get(name))) {
        const question = JSON.stringify(describeQuestion(protocol.task.ask(item)));
        upsertCell.run(name, item.id, replicates, texts.idOf(question));
      }
    }
    if (experiment.conditions.some(({ models }) => models.length > 0)) store.setMeta("callsModels", true);
    const { name, description, seed, analyze, design } = experiment;
    const basis = basisAfter(store, experiment);
    for (const [key, value] of Object.entries({ name, description, seed, analyze, design, basis }))
      store.setMeta(key, value);
  });
}

/** Drops every score that no longer holds, in all arms. Call it before `register` has corrected the items. */
export function registerScorers(store: StudyStore, experiment: Experiment, redone: readonly RunAddress[]): void {
  const [stored, current] = [store.scorers(), experiment.conditions[0].scorers ?? {}];
  const kept = keptSeries(stored, current);
  const items = kept.length > 0 ? [...rescoredItems(experiment, store, redone)] : [];
  for (const name in stored) store.runs.dropSeries(name, kept.includes(name) ? { items } : {});
  store.setMeta("scorers", current);
}

/** One run that added to a study. */
interface Session {
  started: string;
  delibera: string;
  node: string;
  platform: string;
}

export function recordSession(store: StudyStore, version: string, events: StudyEvents): void {
  const sessions = store.getMeta<Session[]>("sittings") ?? [];
  const last = sessions.at(-1)?.delibera ?? version;
  if (last !== version) events.emit("notice", `This study was last run with Delibera ${last}, and this is ${version}.`);
  const session = {
    started: new Date().toISOString(),
    delibera: version,
    node: process.versions.node,
    platform: `${process.platform}-${process.arch}`,
  };
  store.setMeta("sittings", [...sessions, session]);
}
