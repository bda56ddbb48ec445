import { hash } from "node:crypto";
import { InputError, type OpinionSpace, type Question } from "@delibera/core";
import diff from "microdiff";
import type { Experiment } from "../scenario/experiment.js";
import { inTransaction } from "./database.js";
import type { StudyStore } from "./study-store.js";

/** A condition's agents, as parallel lists. */
export interface StoredAgents {
  ids: string[];
  groups: string[];
}

const MOST_DIFFERENCES_SHOWN = 5;
const SHOWN_LENGTH = 60;

/** Long texts are shown from just before the point where they part. */
function contrast(before: unknown, after: unknown): string {
  const [was, is] = [before, after].map((value) => JSON.stringify(value) ?? "absent");
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const start = Math.max(was.length, is.length) > SHOWN_LENGTH ? Math.max(0, common - 20) : 0;
  const cut = (text: string): string =>
    `${start > 0 ? "…" : ""}${text.slice(start, start + SHOWN_LENGTH)}${text.length > start + SHOWN_LENGTH ? "…" : ""}`;
  return `was ${cut(was)}, is now ${cut(is)}`;
}

function refuseChange(subject: string, stored: string | undefined, current: object): void {
  const now = JSON.stringify(current);
  if (stored === undefined || stored === now) return;
  const differences = diff(JSON.parse(stored), JSON.parse(now));
  if (differences.length === 0) return;
  const lines = differences
    .slice(0, MOST_DIFFERENCES_SHOWN)
    .map(
      (change) =>
        `  ${change.path.join(".")}: ${contrast("oldValue" in change ? change.oldValue : undefined, "value" in change ? change.value : undefined)}`,
    );
  throw new InputError(
    `This folder holds a study in which ${subject} differs:\n${lines.join("\n")}\nUndo the change, or give another --out.`,
  );
}

function describeQuestion({
  kind,
  dimensions,
  gold,
  goldValue,
  range,
  rounding,
  instructions,
  schema,
}: Question): OpinionSpace & { wording: string } {
  return {
    kind,
    dimensions,
    gold,
    goldValue,
    range,
    rounding,
    wording: hash("sha256", JSON.stringify([instructions, schema])).slice(0, 16),
  };
}

/** Adds an experiment's conditions and items to a study. Additions pass; a change is refused, with nothing written. */
export function register(store: StudyStore, experiment: Experiment): void {
  const { database } = store;
  const selectItem = database.prepare("SELECT item FROM items WHERE id = ?");
  const insertItem = database.prepare("INSERT OR IGNORE INTO items VALUES (?, ?)");
  const selectCondition = database.prepare("SELECT resolved FROM conditions WHERE name = ?");
  const insertCondition = database.prepare("INSERT OR IGNORE INTO conditions VALUES (?, ?, ?, ?, ?)");
  const selectCell = database.prepare("SELECT question FROM cells WHERE condition = ? AND item = ?");
  const upsertCell = database.prepare(
    "INSERT INTO cells VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET replicates = max(replicates, excluded.replicates)",
  );

  inTransaction(database, () => {
    // A new arm shares no name with a stored condition, so what holds for all conditions is compared apart.
    const design = experiment.design;
    refuseChange("the design", JSON.stringify(store.getMeta("design")), design);
    for (const item of experiment.items) {
      refuseChange(`item "${item.id}"`, selectItem.get(item.id)?.item, item);
      insertItem.run(item.id, JSON.stringify(item));
    }
    for (const { name, levels, hides, resolved, protocol, replicates } of experiment.conditions) {
      refuseChange(`condition "${name}"`, selectCondition.get(name)?.resolved, resolved);
      const agents: StoredAgents = {
        ids: protocol.agents.map(({ id }) => id),
        groups: protocol.agents.map(({ group }) => group),
      };
      insertCondition.run(name, ...[levels, hides, resolved, agents].map((value) => JSON.stringify(value)));
      for (const item of experiment.items) {
        const question = describeQuestion(protocol.task.ask(item));
        refuseChange(`the question of item "${item.id}"`, selectCell.get(name, item.id)?.question, question);
        upsertCell.run(name, item.id, replicates, JSON.stringify(question));
      }
    }
    if (experiment.conditions.every(({ models }) => models.length === 0)) store.setMeta("simulated", true);
    const { name, description, seed, analyze } = experiment;
    for (const [key, value] of Object.entries({ name, description, seed, analyze, design })) store.setMeta(key, value);
  });
}
