import { type Call, deliberate, inProcess, type Reply, type Row, type Run, type StudyData } from "@delibera/core";
import { loadScenario } from "../../../packages/delibera/src/api/load.js";

/** How the simulated advocates behave, and the design of the study that they are in. */
export interface World {
  /** Options of the simulated provider. */
  traits?: Record<string, unknown>;
  pairing?: "shared" | "independent";
  arms?: string[];
  replicates: number;
  seed: number;
}

/** All that was run on one item. */
export interface ItemRuns {
  runs: Run[];
  /** The number of distinct model calls that the given arms need. */
  callsFor(arms: readonly string[]): number;
}

export interface Laboratory {
  /** Runs `count` new items, numbered from `first`, in every arm. */
  simulate(count: number, first?: number): Promise<ItemRuns[]>;
  /** The tables of the real `ibc` analyzer. */
  analyze(items: readonly Pick<ItemRuns, "runs">[]): Promise<Record<string, Row[]>>;
}

/** The bundled TRUST scenario's mixed family, run in memory through the real engine on the simulated provider. */
export async function laboratory({
  traits = {},
  pairing = "shared",
  arms,
  replicates,
  seed,
}: World): Promise<Laboratory> {
  const models = ["claude", "gemini", "gpt", "checker"].map((alias, index) => [
    `models.${alias}`,
    { id: `simulated/m${index}`, options: traits },
  ]);
  const set = { ...Object.fromEntries(models), pairing, "factors.family": ["mixed"], "factors.arm": arms };
  const { host, experiment } = await loadScenario("trust-identity-bias", { set, seed });
  const { registry } = host;
  const { conditions } = experiment;
  const provider = await registry.create(registry.select("provider", { simulated: traits }), { env: {} });
  const analyzer = await registry.create(registry.select("analyzer", { ibc: { by: [] } }), undefined);
  const { signal } = new AbortController();
  const agents = conditions[0].protocol.agents.map(({ id }) => id);

  async function runItem(number: number): Promise<ItemRuns> {
    const item = { id: `s${number}`, text: `Statement ${number} of world ${seed}.`, fields: {} };
    const replies = new Map<string, Promise<Reply>>();
    const askedBy = new Map<string, string[]>();
    const runs: Run[] = [];
    for (const { name: condition, levels, protocol } of conditions) {
      const ask = ({ key, request }: Call): Promise<Reply> => {
        if (!replies.has(key)) replies.set(key, provider.complete(request, signal));
        askedBy.set(key, [...(askedBy.get(key) ?? []), levels.arm]);
        return replies.get(key) as Promise<Reply>;
      };
      const { kind, dimensions } = protocol.task.ask(item);
      for (let replicate = 0; replicate < replicates; replicate++) {
        const { status, rounds, graphs } = await deliberate({ protocol, item, replicate, ask });
        const place = { condition, item: item.id, replicate: String(replicate), attributes: levels };
        runs.push({
          ...place,
          status,
          rounds,
          graphs,
          decisions: [],
          turns: [],
          kind,
          dimensions,
          agents,
          agentAttributes: {},
        });
      }
    }
    const askers = [...askedBy.values()];
    return { runs, callsFor: (wanted) => askers.filter((by) => by.some((arm) => wanted.includes(arm))).length };
  }

  return {
    async simulate(count, first = 0) {
      const items: ItemRuns[] = [];
      for (let number = first; number < first + count; number++) items.push(await runItem(number));
      return items;
    },
    async analyze(items) {
      const data: StudyData = {
        name: "calibration",
        has: ["trajectories", "outcomes"],
        seed,
        simulated: true,
        conditions,
        items: [],
        runs: () => items.flatMap(({ runs }) => runs),
        call: () => undefined,
        reply: () => undefined,
      };
      const { tables } = await analyzer.analyze(data, inProcess);
      return Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
    },
  };
}
