import { parseJson } from "./json.js";

const TAG = /<(\/?)think(?:ing)?>/i;
const CLOSING_TAG = /<\/think(?:ing)?>/i;

function isJsonAnswer(text: string): boolean {
  return /^\s*[{[`]/.test(text) && typeof parseJson(text.trim().replace(/^```(json)?|```$/gi, "")) === "object";
}

/**
 * Takes thinking tags out of a reply. A closing tag may stand alone, when the chat template opened it, and an opening
 * one, when the reply was cut off. Tags inside the strings of a JSON answer are part of the answer.
 */
export function splitThinking(reply: string): { text: string; thoughts: string[] } {
  const thoughts: string[] = [];
  let text = reply;
  for (let tag = TAG.exec(text); tag && !isJsonAnswer(text); tag = TAG.exec(text)) {
    const [before, after] = [text.slice(0, tag.index), text.slice(tag.index + tag[0].length)];
    if (tag[1]) {
      thoughts.push(before);
      text = after.trim();
    } else {
      const end = CLOSING_TAG.exec(after);
      thoughts.push(after.slice(0, end?.index));
      text = (before + (end ? after.slice(end.index + end[0].length) : "")).trim();
    }
  }
  return { text, thoughts };
}
