import { defineAnalyzer, defineProvider, defineTopology, emptyGraph, Random, run } from "delibera";

/** What a model or a user might really write, and what must stay text wherever it goes. */
export const MARKUP = `</script><!--<script><img src=x onerror="document.title='ran'"> & \\input{x} 5% $a_b$ [l](x)`;
export const FORMULA = "=SUM(A1:A9)";

const talker = defineProvider({
  name: "talker",
  description: "Answers at random, in awkward words, and now and then not in JSON",
  create: () => ({
    async complete({ seed, messages, schema }) {
      const random = new Random(seed, JSON.stringify(messages));
      const fields = Object.keys(schema.properties).map((name) => [
        name,
        name === "explanation" ? `${FORMULA} ${MARKUP}` : Math.floor(random.uniform() * 5) - 2,
      ]);
      const text = random.uniform() < 0.25 ? FORMULA : JSON.stringify(Object.fromEntries(fields));
      return {
        ending: "complete",
        text,
        model: "talker-9",
        simulated: true,
        usage: { inputTokens: 9, outputTokens: 3 },
      };
    },
  }),
});

const drifting = defineTopology({
  name: "drifting",
  description: "Everyone hears everyone, with new weights each round",
  create: () => ({
    varies: "round",
    graph({ agents, random }) {
      const graph = emptyGraph(agents);
      for (const from of agents)
        for (const to of agents) if (from !== to) graph.addEdge(from, to, { weight: 0.1 + random.uniform() });
      return graph;
    },
  }),
});

const lastWord = defineAnalyzer({
  name: "last-word",
  description: "One row per deliberation, and a figure of them",
  create: () => ({
    needs: ["trajectories"],
    analyze(data) {
      const rows = [...data.runs()].map(({ condition, item, replicate }, index) => ({
        ...{ condition, item, replicate, index, said: index % 2 ? FORMULA : MARKUP },
        ...(index === 1 ? { debt: null, reason: MARKUP } : { debt: -(index + 1) / 3, reason: null }),
      }));
      const marks = [{ type: "dot", data: "../last word", x: "index", y: "debt", color: "said" }];
      return {
        tables: [{ name: "../last word", title: `Last word ${MARKUP}`, note: MARKUP, main: true, rows }],
        figures: [{ name: "debts", title: `Debts ${MARKUP}`, caption: MARKUP, xLabel: "<x>\u0001", marks }],
        findings: [{ level: "warning", text: MARKUP, table: "../last word" }],
      };
    },
  }),
});

export const plugins = [talker, drifting, lastWord];

export function runAwkwardStudy(out: string, more = {}) {
  const scenario = {
    name: "awkward <b> & $x_1",
    description: MARKUP,
    items: ["=q|1", "-q2", "'@q3", "<b>q4", "q10", "Q9"].map((id) => ({
      id,
      text: `${id} ${MARKUP}`,
      round: "+first",
    })),
    ...{ replicates: 2, rounds: 3, seed: 7, reasks: 1 },
    task: { scores: { dimensions: ["=warmth", "-a|b"], min: -2, max: 2 } },
    agents: { panel: { ids: ["zed", "amy", "bob"], model: "talker/9" } },
    topology: "drifting",
    factors: { arm: { visible: {}, "peer-anonymous": { anonymize: { peer: "redact" } } } },
    analyze: ["ibc", "last-word"],
  };
  return run(scenario, { out, plugins, ...more });
}
