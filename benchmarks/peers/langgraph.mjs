import { join } from "node:path";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ChatOpenAI } from "@langchain/openai";
import { job, limit, messagesFor, promptFor, schema } from "./ring.mjs";

const model = new ChatOpenAI({
  model: "mock",
  temperature: 0.7,
  apiKey: "none",
  configuration: { baseURL: job.url },
}).withStructuredOutput(schema, { name: "reply", method: "jsonSchema", strict: true });

// The checkpoints hold the history, so the state needs only the latest round.
const graph = new StateGraph(
  Annotation.Root({
    text: Annotation(),
    round: Annotation(),
    answers: Annotation({ reducer: (all, fresh) => Object.assign([...all], fresh), default: () => [] }),
  }),
);
const agents = Array.from({ length: job.agents }, (_, agent) => `agent${agent}`);
for (const [agent, name] of agents.entries()) {
  graph.addNode(name, async ({ text, round, answers }) => {
    const messages = messagesFor(promptFor(text, round > 0 ? answers : undefined, agent));
    return {
      answers: { [agent]: await limit(() => model.invoke(messages)) },
      ...(agent === 0 && { round: round + 1 }),
    };
  });
  graph.addEdge(START, name);
}
// The agents of a round are one step of the graph, so one of them can start the next round for all.
graph.addConditionalEdges(agents[0], ({ round }) => (round > job.rounds ? END : agents));

const checkpointer = SqliteSaver.fromConnString(join(job.folder, "checkpoints.db"));
const ring = graph.compile({ checkpointer });
await Promise.all(
  job.cases.map((text, run) => ring.invoke({ text, round: 0 }, { configurable: { thread_id: String(run) } })),
);
