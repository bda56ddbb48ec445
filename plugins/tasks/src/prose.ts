import { InvalidReplyError } from "@delibera/core";
import { z } from "zod";

export const replyOption = z
  .enum(["json", "prose"])
  .describe("Prose is free reasoning of any length, from which the answer is extracted");

export const proseOptions = {
  reply: replyOption.default("json"),
  instruction: z.string().optional().describe("For prose: takes the place of the request that ends the system message"),
};

export interface ProseSettings {
  reply: "json" | "prose";
  instruction?: string;
  confidence?: boolean;
}

/** The arguments of a `refine`. */
export const INSTRUCTION_NEEDS_PROSE = [
  ({ reply, instruction }: ProseSettings): boolean => instruction === undefined || reply === "prose",
  "`instruction` is for replies in prose. Add `reply: prose`.",
] as const;

/** For the Methods. */
export function replyInWords({ reply, confidence }: ProseSettings): string {
  const extracted = ", extracted from a reply in prose, or asked for in a follow-up where that was unclear";
  return `${confidence ? ", with a stated confidence" : ""}${reply === "prose" ? extracted : ""}`;
}

export function requireText(reply: string): string {
  if (reply.trim() === "") throw new InvalidReplyError("it is empty");
  return reply.trim();
}
