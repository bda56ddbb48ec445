// Plays deliberations that ask no model on every core. A protocol holds closures, so each thread builds its own.
import { isMainThread } from "node:worker_threads";
import {
  canonicalJson,
  defineJob,
  deliberate,
  fixedPeerGraph,
  type Item,
  type Protocol,
  StoppedError,
  type StudyEvents,
  type Transcript,
} from "@delibera/core";
import type { Experiment, Overrides } from "@delibera/scenario";
import { type Pairing, pairedRows, pairingOf, type SparseRows } from "@delibera/stats";
import type { StudyServices } from "@delibera/study";
import { loadScenario, type PluginOptions, type ScenarioInput } from "../api/load.js";
import { WorkerPool } from "./worker-pool.js";

/** A deliberation of this many opinions, over all its rounds, takes longer than a thread does to start. */
const LONG_DELIBERATION = 5e6;
/** Each thread has about three transcripts under way, and each is copied twice. */
const BYTES_PER_OPINION = 8 * 9;

/** What a thread builds the experiment from, and the conditions' specs that it must arrive at. */
interface Source {
  scenario: ScenarioInput;
  options: Overrides & PluginOptions;
  specs: string;
}

interface Input {
  condition: string;
  item: Item;
  replicate: number;
}

/** A transcript as it crosses between threads. `fixed` is the graph that every thread has already. */
interface Packed extends Omit<Transcript, "rounds" | "graphs"> {
  opinions: Float64Array;
  roundCount: number;
  graphs: (SparseRows | Pairing | "fixed")[];
}

function pack({ rounds, graphs, ...rest }: Transcript, protocol: Protocol): Packed {
  const opinions = new Float64Array(rounds.length * rounds[0].length);
  for (const [round, own] of rounds.entries()) opinions.set(own, round * own.length);
  const fixed = graphs.length > 0 && fixedPeerGraph(protocol);
  const packed = graphs.map((graph) => (graph === fixed ? "fixed" : (pairingOf(graph) ?? graph)));
  return { ...rest, opinions, roundCount: rounds.length, graphs: packed };
}

function unpack({ opinions, roundCount, graphs, ...rest }: Packed, protocol: Protocol): Transcript {
  const size = opinions.length / roundCount;
  const fixed = graphs.includes("fixed") ? fixedPeerGraph(protocol) : undefined;
  return {
    ...rest,
    rounds: Array.from({ length: roundCount }, (_, round) => opinions.subarray(round * size, (round + 1) * size)),
    graphs: graphs.map((graph) =>
      graph === "fixed" ? (fixed as SparseRows) : "state" in graph ? pairedRows(graph) : graph,
    ),
  };
}

const specsOf = ({ conditions }: Experiment): string => canonicalJson(conditions.map(({ name, spec }) => [name, spec]));

const protocolsOf = ({ conditions }: Experiment): Map<string, Protocol> =>
  new Map(conditions.map(({ name, protocol }) => [name, protocol]));

/** What this thread plays with. Only the main thread has listeners. */
const stages = new WeakMap<Source, { protocols: Map<string, Protocol>; events?: StudyEvents }>();

async function rebuild({ scenario, options, specs }: Source): Promise<Map<string, Protocol>> {
  const { experiment } = await loadScenario(scenario, options);
  if (specsOf(experiment) !== specs) throw new Error("the scenario or one of its files has changed since the start");
  return protocolsOf(experiment);
}

const ask = (): never => {
  throw new StoppedError("A plugin asked a model that the scenario does not name.");
};

const play = defineJob(import.meta.url, "play", async ({ condition, item, replicate }: Input, source: Source) => {
  const stage = stages.get(source) ?? { protocols: await rebuild(source) };
  stages.set(source, stage);
  const protocol = stage.protocols.get(condition) as Protocol;
  const transcript = await deliberate({ protocol, item, replicate, events: stage.events, ask });
  return isMainThread ? transcript : pack(transcript, protocol);
});

export function ruleRunner(
  scenario: ScenarioInput,
  { items, columns, sample, model, limit, repeat, seed, set, plugins = [] }: Source["options"],
  experiment: Experiment,
  threads: number,
): StudyServices["playRules"] {
  // A plugin that was passed as an object exists on this thread alone.
  if (threads === 1 || plugins.some((plugin) => typeof plugin !== "string")) return undefined;
  return async function* (jobs, events) {
    const options = { items, columns, sample, model, limit, repeat, seed, set, plugins };
    const shared: Source = { scenario, options, specs: specsOf(experiment) };
    stages.set(shared, { protocols: protocolsOf(experiment), events });
    const sizes = experiment.conditions.map(
      ({ protocol: { agents, rounds, task } }) =>
        agents.length * (rounds + 1) * task.ask(jobs[0].item).dimensions.length,
    );
    const fitting = Math.floor(process.availableMemory() / (BYTES_PER_OPINION * Math.max(1, ...sizes)));
    const pool = new WorkerPool(Math.max(1, Math.min(threads, fitting)));
    const inputs = jobs.map(({ protocol: { condition }, item, replicate }) => ({ condition, item, replicate }));
    let index = 0;
    for await (const played of pool.map(play, inputs, { shared, isLarge: Math.min(...sizes) >= LONG_DELIBERATION })) {
      const { protocol, item, replicate } = jobs[index++];
      if ("rounds" in played) {
        yield played;
        continue;
      }
      const transcript = unpack(played, protocol);
      for (const [round, opinions] of transcript.rounds.entries())
        events.emit("round.completed", { condition: protocol.condition, item: item.id, replicate, round, opinions });
      yield transcript;
    }
  };
}
