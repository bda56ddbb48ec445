import type { Experiment } from "@delibera/scenario";
import { type Backlog, backlogOf } from "../backlog.js";
import type { CallCacheSettings } from "../calls/call-cache.js";
import { keepLooks } from "../store/looks.js";
import { register, registerScorers } from "../store/register.js";
import { checkChanges } from "./check-changes.js";
import { refuseEditedProviders } from "./refusal.js";

/** Checks that the study can take the experiment, and writes its plan. */
export async function admit(
  experiment: Experiment,
  services: Pick<CallCacheSettings, "store" | "replies" | "events" | "acceptModelChange">,
): Promise<Backlog> {
  const { store, replies, events } = services;
  for (const source of services.acceptModelChange ? [] : [store, ...replies.others])
    refuseEditedProviders(source, experiment);
  const { outdated, redone } = await checkChanges(store, experiment, replies);
  store.commit(() => {
    keepLooks(store, replies.others, experiment);
    store.runs.remove(redone);
    registerScorers(store, experiment, redone);
    register(store, experiment, outdated);
  });
  if (outdated.size > 0) {
    const names = [...outdated].join(", ");
    events.emit("notice", `An earlier revision played ${names} differently. Its results stand as stored.`);
  }
  return backlogOf(experiment, store);
}
