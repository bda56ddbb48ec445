import { InvalidReplyError } from "./errors.js";

const OBJECT_START = /\{\s*"/;
const FENCE = "```";

/**
 * The object that a reply sets apart from its prose, by a colon, a new line or a code fence. One in the middle of a
 * sentence, or one of several, may be a peer's answer that the model is quoting.
 */
function objectSetApart(reply: string): string {
  const start = reply.search(OBJECT_START);
  if (start < 0 || !/(^|[:\n]|```\w*)[ \t]*$/.test(reply.slice(0, start))) return "";
  const fence = reply.lastIndexOf(FENCE);
  const isFenced = fence > start && !reply.endsWith("}") && !OBJECT_START.test(reply.slice(fence));
  return reply.slice(start, isFenced ? fence : undefined);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON of a model's reply, or else `InvalidReplyError`. */
export function jsonOf(text: string): unknown {
  const reply = text.trim();
  const whole = parsed(/^```(?:json)?([\s\S]*)```$/i.exec(reply)?.[1] ?? reply);
  const json = whole === undefined ? parsed(objectSetApart(reply)) : whole;
  if (json === undefined) throw new InvalidReplyError("it is not one JSON object");
  return json;
}
