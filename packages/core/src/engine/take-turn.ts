import { type Coordinate, Random } from "@delibera/stats";
import type { Call, ChatMessage, Reply } from "../contracts/model.js";
import type { Turn } from "../contracts/run.js";
import type { Answer, Question } from "../contracts/task.js";
import { InvalidReplyError } from "../errors.js";
import { jsonOf } from "../reply-json.js";
import { callKey } from "./call-key.js";
import { type PromptParts, renderPrompt } from "./prompt.js";

/** All that the engine knows of the outside world. */
export type Ask = (call: Call) => Promise<Reply>;

export interface TurnRequest extends Omit<PromptParts, "instructions"> {
  question: Question;
  /** The turn's coordinates in the study. */
  place: readonly Coordinate[];
  reasks: number;
}

/** Reads a reply's text as an answer, or throws `InvalidReplyError`. */
export function parseReply(text: string, question: Question): Answer {
  return question.parse(jsonOf(text));
}

function parseProse(text: string): Answer {
  if (text.trim() === "") throw new InvalidReplyError("it is empty");
  return { opinion: new Float64Array(), text: text.trim() };
}

const PROSE_INSTRUCTIONS = "Search the web, then answer in one or two short paragraphs of plain prose.";
const PROBLEMS = { truncated: "the reply reached the output cap", refused: "the model refused" };

/** Prompts a model, asking again after an invalid reply. A refusal or a truncation is final, and its own outcome. */
export async function takeTurn(request: TurnRequest, ask: Ask): Promise<{ turn: Turn; answer: Answer | null }> {
  const { question, agent, round } = request;
  const { id, alias, settings, fallback } = request.voice.model;
  // Some APIs refuse a schema beside a search tool, and others then skip the search without saying so.
  const wantsProse = settings.search === true && question.kind === "text";
  const prompt = renderPrompt({ ...request, instructions: wantsProse ? PROSE_INSTRUCTIONS : question.instructions });
  const calls: string[] = [];
  let messages: ChatMessage[] = prompt.messages;

  for (let reask = 0; ; reask++) {
    const place = [...request.place, reask];
    const seed = new Random("sampling", ...place).uint32() >>> 1;
    const modelRequest = { model: id, settings, messages, schema: wantsProse ? undefined : question.schema, seed };
    const key = callKey(modelRequest, place);
    calls.push(key);
    const reply = await ask({ key, request: modelRequest, alias, fallback });
    const facts = {
      agent: agent.id,
      round,
      calls,
      model: reply.model,
      identity: agent.identity ?? reply.model,
      spans: prompt.spans,
    };
    if (reply.ending !== "complete") {
      return { turn: { ...facts, outcome: reply.ending, problem: PROBLEMS[reply.ending] }, answer: null };
    }
    try {
      const answer = wantsProse ? parseProse(reply.text) : parseReply(reply.text, question);
      const { text, confidence, notes } = answer;
      return {
        turn: { ...facts, outcome: "valid", answer: question.show(answer.opinion), text, confidence, notes },
        answer,
      };
    } catch (error) {
      if (!(error instanceof InvalidReplyError)) throw error;
      if (reask === request.reasks)
        return { turn: { ...facts, outcome: "invalid", problem: error.message }, answer: null };
      messages = [
        ...prompt.messages,
        { role: "assistant", content: reply.text.trim() || "(no reply)" },
        { role: "user", content: `That reply cannot be used: ${error.message}. Answer again, in the form asked for.` },
      ];
    }
  }
}
