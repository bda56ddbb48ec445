import { existsSync } from "node:fs";
import { join } from "node:path";
import { chainOf } from "@delibera/core";
import { formatCount } from "@delibera/stats";
import {
  openStores,
  type Plan,
  Prices,
  planStudy,
  Routes,
  rateLimits,
  refuseUnknownPrices,
  STUDY_FILE,
  StudyStore,
} from "@delibera/study";
import { loadScenario, type ScenarioInput } from "./load.js";
import { checkOptions, STUDY_OPTIONS } from "./option-names.js";
import { type StudyOptions, setUp } from "./run-setup.js";

export interface PlanOptions extends StudyOptions {
  /** A study whose tokens, times and rounds sharpen the estimate. The default is the one in `out`. */
  pilot?: string;
  /** Counts as if no group stopped before the items ran out. */
  untilDecided?: boolean;
}

export interface PlanResult extends Plan {
  name: string;
  /** What the folder's replies have cost so far, as far as is known. */
  spent: number;
  notices: string[];
}

const COUNTS_ALL_ITEMS = "The calls and cost are for all the items, which is the most that --until-decided can take.";

function describeSample({ sample }: Plan): string[] {
  if (!sample) return [];
  const [played, items] = [sample.played, sample.items].map(formatCount);
  return [`The figures are scaled up from ${played} of the ${items} items, chosen to cover every kind and length.`];
}

/** Says what `run` would do with the same options. It calls no model and writes nothing. */
export async function plan(scenario: ScenarioInput, options: PlanOptions = {}): Promise<PlanResult> {
  checkOptions(STUDY_OPTIONS, options);
  const { host, experiment } = await loadScenario(scenario, options);
  const setup = setUp(experiment, options);
  const models = setup.models.flatMap(chainOf);
  // Refuses what the run would refuse.
  new Routes(host.registry, setup.baseUrl, models);
  const prices = new Prices(host.registry, setup.prices);
  if (setup.budget !== undefined) refuseUnknownPrices(models, prices);
  const limits = rateLimits(setup, models);
  const reused = await openStores(setup.reuse);
  let store: StudyStore | undefined;
  let pilot: StudyStore | undefined;
  try {
    if (existsSync(join(setup.folder, STUDY_FILE))) store = StudyStore.read(setup.folder);
    if (options.pilot !== undefined) pilot = StudyStore.read(options.pilot);
    const planned = await planStudy(experiment, {
      ...setup,
      registry: host.registry,
      prices,
      reused,
      limits,
      store,
      pilot,
      batch: options.batch,
      acceptModelChange: options.acceptModelChange,
    });
    return {
      name: experiment.name,
      ...planned,
      spent: store?.calls.totals().dollars ?? 0,
      notices: [...experiment.notices, ...describeSample(planned), ...(options.untilDecided ? [COUNTS_ALL_ITEMS] : [])],
    };
  } finally {
    for (const opened of [store, pilot, ...reused]) opened?.close();
  }
}
