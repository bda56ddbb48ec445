// A study takes any change under which its finished deliberations replay as they are stored, since it is then the very
// study that the changed scenario would have made. Every other change is refused.
import { type ConditionSpec, ENGINE, type Item, type RunAddress } from "@delibera/core";
import type { Experiment, PlannedCondition } from "@delibera/scenario";
import { evenlySpaced, groupBy, sum } from "@delibera/stats";
import { backlogOf } from "../backlog.js";
import { keptSeries } from "../store/kept-series.js";
import { describeQuestion } from "../store/register.js";
import type { FinishedRun } from "../store/run-table.js";
import type { StudyStore } from "../store/study-store.js";
import { checkAbsentArms } from "./check-absent-arms.js";
import { describeDifferences, differences, isNewDefault } from "./differences.js";
import { describeItemChanges } from "./item-changes.js";
import { editedPlugins, refusal } from "./refusal.js";
import { replay } from "./replay.js";
import type { StoredReplies } from "./stored-replies.js";

/** How many of a condition's calls are replayed when nothing is known to have changed. */
const SAMPLE_CALLS = 2000;

export interface AcceptedChanges {
  /** Finished conditions that an earlier revision played differently. They stand while no deliberation is added. */
  outdated: Set<string>;
  /** Deliberations to play again, because a context that has since been raised cut a reply short. */
  redone: RunAddress[];
}

function describeRevisions(stored: ConditionSpec, current: ConditionSpec): string | undefined {
  const parts = differences(stored.revisions, current.revisions).map(({ path: [part] }) =>
    part === ENGINE ? "how Delibera builds prompts or reads replies" : `the plugin ${part}`,
  );
  if (parts.length === 0) return undefined;
  return `Since this study was run, a new version has changed ${parts.join(" and ")}. The changelog says how.`;
}

/** Code can change with no digest or revision to show it, as when a plugin closes over a value. */
function sampleOf(runs: FinishedRun[], { spec }: PlannedCondition, addsRuns: boolean): FinishedRun[] {
  const hasOwnPlugins = Object.keys(spec.digests).length > 0;
  if (hasOwnPlugins && addsRuns) return runs;
  const calls = sum(runs.map((run) => run.calls));
  if (!hasOwnPlugins && !(addsRuns && calls > 0)) return [];
  const count = calls > 0 ? Math.ceil((runs.length * SAMPLE_CALLS) / calls) : 1;
  return count > 1 ? evenlySpaced(runs.length, count).map((index) => runs[index]) : runs.slice(0, 1);
}

class ChangeCheck {
  readonly accepted: AcceptedChanges = { outdated: new Set(), redone: [] };
  readonly #specs: Map<string, ConditionSpec>;
  readonly #finished: Map<string, FinishedRun[]>;
  readonly #named: Map<string, Item>;

  constructor(
    private readonly store: StudyStore,
    private readonly experiment: Experiment,
    private readonly replies: StoredReplies,
    private readonly itemChanges: ReadonlyMap<string, string>,
    private readonly addsRuns: boolean,
  ) {
    this.#specs = store.specs();
    this.#finished = groupBy(store.runs.finished(), ({ condition }) => condition);
    this.#named = new Map(experiment.items.map((item) => [item.id, item]));
  }

  async run(): Promise<void> {
    const { store, experiment, addsRuns } = this;
    const { design, conditions } = experiment;
    // Simulated replies mark the whole folder, so even without results it is not given to real models.
    const isBound = this.#finished.size > 0 || store.getMeta("simulated");
    const change =
      isBound && describeDifferences("the design", differences(store.getMeta<object>("design") ?? {}, design));
    if (change) throw refusal(store, change);
    for (const condition of conditions) await this.#checkCondition(condition);

    const names = [...this.#finished.keys()].filter((name) => !conditions.some((one) => one.name === name));
    if (names.length === 0) return;
    const changed = names
      .flatMap((name) => this.#finished.get(name) ?? [])
      .find(({ item }) => this.itemChanges.has(item));
    const asksAnew = ({ name, spec }: PlannedCondition): boolean =>
      keptSeries(this.#specs.get(name)?.probes, spec.probes).length < Object.keys(spec.probes ?? {}).length;
    checkAbsentArms(store, experiment, {
      names,
      addsRuns,
      itemChange: changed && this.itemChanges.get(changed.item),
      changesConditions: conditions.some(
        (one) => !this.#finished.has(one.name) || this.#settingsChange(one) || asksAnew(one),
      ),
    });
  }

  async #checkCondition(condition: PlannedCondition): Promise<void> {
    const { name, spec } = condition;
    const stored = this.#specs.get(name);
    const runs = this.#finished.get(name);
    if (!stored || !runs) return;
    const refuse = (run: FinishedRun, change: string, advice = ""): never => {
      const outcome = `The deliberation on item "${run.item}" in condition "${name}" would now go differently.`;
      throw refusal(this.store, change, `${outcome} ${advice}`.trim());
    };

    // The user's own changes must leave every deliberation that they touch as it is.
    const [plugin] = editedPlugins(stored, spec);
    const edit = this.#settingsChange(condition) ?? (plugin && `The code of the plugin ${plugin} has changed.`);
    const untouched = runs.filter(({ item }) => !edit && !this.itemChanges.has(item));
    const edited = await this.#firstDifferent(
      condition,
      edit ? runs : runs.filter(({ item }) => this.itemChanges.has(item)),
    );
    const itemChange = edited && this.itemChanges.get(edited.item);
    if (edited && itemChange) refuse(edited, itemChange);
    if (edited && edit) refuse(edited, edit, "Undo the change to go on here.");

    // A new revision may change them, as long as the study does not grow under it.
    const revision = describeRevisions(stored, spec);
    if (revision) {
      const revised = await this.#firstDifferent(condition, untouched);
      if (revised && this.addsRuns) refuse(revised, revision);
      if (revised) this.accepted.outdated.add(name);
      return;
    }

    const reworded = new Map(
      Array.from(new Set(untouched.map(({ item }) => item)), (id) => [id, this.#questionChange(condition, id)]),
    );
    // Other items can change a task's labels, which says nothing against an item that this run does not name.
    const suspects = untouched.filter(({ item }) => reworded.get(item) && this.#named.has(item));
    const others = untouched.filter(({ item }) => !reworded.get(item));
    const odd = await this.#firstDifferent(condition, [...suspects, ...sampleOf(others, condition, this.addsRuns)]);
    const unseen = "Some code has changed since this study was run, or a plugin does not draw from `random` alone.";
    if (odd) refuse(odd, reworded.get(odd.item) ?? unseen);
  }

  #itemOf(id: string): Item {
    return this.#named.get(id) ?? (this.store.item(id) as Item);
  }

  async #firstDifferent(condition: PlannedCondition, runs: FinishedRun[]): Promise<FinishedRun | undefined> {
    // A probe changes nothing in a deliberation, so one that is new or changed is simply asked.
    const kept = keptSeries(this.#specs.get(condition.name)?.probes, condition.spec.probes);
    const probes = condition.protocol.probes?.filter(({ name }) => kept.includes(name));
    const protocol = { ...condition.protocol, probes };
    for (const run of runs) {
      const job = { protocol, item: this.#itemOf(run.item), replicate: run.replicate };
      const outcome = await replay(job, this.store, this.replies);
      if (outcome === "different") return run;
      if (outcome === "cut short") this.accepted.redone.push(run);
    }
    return undefined;
  }

  #settingsChange(condition: PlannedCondition): string | undefined {
    const withoutCode = (spec?: ConditionSpec): object => ({ ...spec, revisions: {}, digests: {}, probes: {} });
    const found = differences(withoutCode(this.#specs.get(condition.name)), withoutCode(condition.spec));
    const changed = found.filter((difference) => !isNewDefault(difference, condition));
    return describeDifferences(`condition "${condition.name}"`, changed);
  }

  #questionChange({ name, protocol }: PlannedCondition, id: string): string | undefined {
    const subject = `the question of item "${id}"`;
    try {
      const question = describeQuestion(protocol.task.ask(this.#itemOf(id)));
      return describeDifferences(subject, differences(this.store.cell(name, id)?.question ?? {}, question));
    } catch {
      return `The task no longer takes item "${id}".`;
    }
  }
}

/** Throws if the experiment would make a mixed study. It writes nothing. */
export async function checkChanges(
  store: StudyStore,
  experiment: Experiment,
  replies: StoredReplies,
): Promise<AcceptedChanges> {
  const itemChanges = await describeItemChanges(store, experiment);
  const check = async (addsRuns: boolean): Promise<AcceptedChanges> => {
    const checking = new ChangeCheck(store, experiment, replies, itemChanges, addsRuns);
    await checking.run();
    return checking.accepted;
  };
  const addsRuns = backlogOf(experiment, store).pending.length > 0;
  const accepted = await check(addsRuns);
  return !addsRuns && accepted.redone.length > 0 ? check(true) : accepted;
}
