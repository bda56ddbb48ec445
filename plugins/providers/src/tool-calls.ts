import type { ChatMessage, ModelRequest, ToolCall } from "@delibera/core";
import { parseJson } from "./json.js";

type Said = Extract<ChatMessage, { role: "assistant" }>;

/** APIs give the arguments as an object or as its JSON, and some give nothing for a tool that takes none. */
export function toolCall(id: string | undefined, name: string, given: unknown): ToolCall {
  const value = typeof given === "string" ? parseJson(given.trim() || "{}") : (given ?? {});
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const asText = typeof given === "string" ? given : JSON.stringify(given);
  return { id: id ?? "", name, arguments: isObject ? { ...value } : asText };
}

/** Stands for a call that the server could not read. The model is told so, and may try again. */
export const UNREADABLE_CALL: ToolCall = { id: "", name: "unreadable", arguments: "" };

/** Servers refuse a history whose arguments are no JSON object. */
export function argumentsOf(call: ToolCall): Record<string, unknown> {
  return typeof call.arguments === "string" ? {} : call.arguments;
}

/** The parts of an earlier reply as this same model gave them. After a fallback there are none. */
export function nativeParts<Part>({ native }: Said, { model }: ModelRequest): Part[] | undefined {
  return native?.model === model ? (native.parts as Part[]) : undefined;
}

/** For APIs that want the results of one reply's calls in one turn. */
export function withResultsJoined<Turn extends ChatMessage>(turns: readonly Turn[]): Turn[][] {
  const joined: Turn[][] = [];
  for (const [index, turn] of turns.entries()) {
    if (turn.role === "tool" && turns[index - 1]?.role === "tool") joined[joined.length - 1].push(turn);
    else joined.push([turn]);
  }
  return joined;
}
