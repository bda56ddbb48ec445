import { type Call, deliberate, type Plugin, type Reply } from "@delibera/core";
import { sourcesOf } from "@delibera/stats";
import { loadScenario } from "../../packages/delibera/src/api/load.js";

export const CHOICE = {
  items: [{ id: "q", text: "Which?", choices: ["red", "green", "blue"], gold: "red" }],
  task: "multiple-choice",
};
export const NUMBER = { items: [{ id: "q", text: "How much?" }], task: { number: { min: 0, max: 1 } } };

/** A prompted group whose system message begins with the agent's id, so that a scripted model knows who is asking. */
export const prompted = (...ids: string[]) => ({ ids, model: "simulated", prompt: "{{agent.id}} {{round}}" });

export interface Asked {
  agent: string;
  round: number;
  /** The user message. */
  prompt: string;
  call: Call;
}

/** An object is the reply's JSON, and a string its raw text. `ending` makes it a refusal or a truncation. */
type Model = (asked: Asked) => unknown;

export const naming: Model = ({ agent, round }) => ({ answer: "red", explanation: `<${agent}@${round}>` });

/** Whose words of which round a prompt holds, when the model is `naming`. */
export const quotedIn = ({ prompt }: Asked) => [...prompt.matchAll(/<([\w-]+@\d+)>/g)].map(([, name]) => name);

export async function load(scenario, plugins: Plugin[] = []) {
  const { experiment } = await loadScenario(scenario, { plugins });
  return { protocol: experiment.conditions[0].protocol, item: experiment.items[0] };
}

/** One deliberation through the real loader and engine, with a scripted model and no store. */
export async function play(scenario, model: Model = naming, { plugins = [] as Plugin[], replicate = 0 } = {}) {
  const asked: Asked[] = [];
  const ask = async (call: Call): Promise<Reply> => {
    const [system, user] = call.request.messages;
    const [agent, round] = system.content.split(/\s+/);
    const entry = { agent, round: Number(round), prompt: user.content, call };
    asked.push(entry);
    const said = await model(entry);
    const text = typeof said === "string" ? said : JSON.stringify(said);
    return { ending: said.ending ?? "complete", text, model: "scripted" };
  };
  const transcript = await deliberate({ ...(await load(scenario, plugins)), replicate, ask });
  const find = (agent: string, round: number) => asked.find((one) => one.agent === agent && one.round === round);
  return { ...transcript, asked, find, last: [...(transcript.rounds.at(-1) ?? [])] };
}

export function rowsOf(graph): number[][] {
  return Array.from({ length: graph.offsets.length - 1 }, (_, agent) =>
    [...sourcesOf(graph, agent)].sort((a, b) => a - b),
  );
}
