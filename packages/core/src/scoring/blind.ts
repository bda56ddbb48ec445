import type { Anonymizer, AnonymizerContext, Message } from "../contracts/channel.js";
import { JUDGED_CHANNELS, type Output } from "../contracts/scorer.js";
import { voicesOf } from "../spec.js";
import { itemView } from "../template.js";
import type { Finished } from "./outputs.js";

const PLACEHOLDER = "[anonymized]";
const SHORTEST_WORD = 3;
const START = "(?<![\\p{L}\\p{N}])";
const END = "(?![\\p{L}\\p{N}])";

/** An id as a reply may write it, with any of space, - and _ between its pieces. */
const spelt = (id: string): string => (id.match(/\p{L}+|\p{N}+/gu) ?? ["(?!)"]).join("[ _-]?");

/**
 * An id such as `panel-2` can only be a name. One such as `critic` is also a word, so it counts only if some prompt
 * showed it as a label, or where the reply uses it as a name. What the item itself says is never taken out.
 */
function agentNames(deliberations: readonly Finished[], item: string): RegExp | undefined {
  const turns = deliberations.flatMap((one) => one.turns);
  const labels = new Set(
    turns.flatMap(({ spans }) => spans.flatMap(({ from }) => (from?.fields.role ? from.sender : []))),
  );
  const ids = [...new Set([...labels, ...turns.map(({ agent }) => agent)])].sort((a, b) => b.length - a.length);
  const wordings = ids.flatMap((id) => {
    const name = spelt(id);
    const titled = `(?:agent|participant|panell?ist|debater) ${name}`;
    if (!/\p{L}/u.test(id) || id.length < SHORTEST_WORD)
      return id.toLowerCase() === "a" ? `${titled}(?! \\p{L})` : titled;
    // The second pattern takes a millisecond to compile, so the first rules out most names.
    if (new RegExp(name, "iu").test(item) && new RegExp(`${START}${name}${END}`, "iu").test(item)) return titled;
    if (/\d/.test(id)) return name;
    if (labels.has(id)) return `(?<!\\b(?:an?|any|every|your|my|his|her|their) )${name}`;
    return [titled, `(?<=\\b(?:as|I am|I'm) (?:the )?)${name}(?=[,.;:]| I\\b)`];
  });
  return ids.length > 0 ? new RegExp(`${START}(?:${wordings.join("|")})${END}`, "giu") : undefined;
}

const TITLE = /(?:Dr|Doctor|Prof|Professor|Mrs?|Ms)\.? /;
const FULL_NAME = String.raw`(?:${TITLE.source})?\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){0,2}`;
const INTRODUCTION = new RegExp(
  String.raw`(?<=\b[Mm]y name is )${FULL_NAME}|(?<=\bI(?: am|['’]m) )${FULL_NAME}(?=[,.;:!]| and )|(?<=\b[Aa]s )${FULL_NAME}(?=, I\b)`,
  "gu",
);

/** The names by which personas introduce themselves, whole or in part. Letter case counts, since Will is also a word. */
function personaNames(deliberations: readonly Finished[], item: string): RegExp | undefined {
  const introduced = deliberations.flatMap(({ turns }) => turns.flatMap(({ text }) => text?.match(INTRODUCTION) ?? []));
  const words = new Set(introduced.flatMap((name) => name.replace(TITLE, "").split(/[ -]/)));
  const name = [...words].filter((word) => !new RegExp(`${START}${word}${END}`, "u").test(item)).join("|");
  return name ? new RegExp(`${START}(?:${TITLE.source})?(?:${name})(?:[ -](?:${name}))*${END}`, "gu") : undefined;
}

/** The answer is a model's words too, so it is quoted with the rest. */
export const wordsOf = ({ text, answer }: Output): string =>
  text && answer ? `${text}\n\nAnswer: ${answer}` : text || answer;

/** Turns outputs of some deliberations into messages with no label, and with no agent's or model's name in their text. */
export function blinder(
  deliberations: readonly Finished[],
  anonymizers: readonly Anonymizer[],
  given: Pick<AnonymizerContext, "recipient" | "item" | "random">,
): (outputs: readonly Output[], question: AnonymizerContext["question"]) => Message[] {
  // A right answer may be a model's name, and must then stay.
  const item = { ...given.item, text: `${given.item.text}\n${given.item.gold ?? ""}` };
  const itemText = Object.values(itemView(item)).join("\n");
  const finders = anonymizers.length > 0 ? [agentNames, personaNames] : [];
  const names = finders.flatMap((find) => find(deliberations, itemText) ?? []);
  const withoutNames = (text: string): string => names.reduce((left, name) => left.replace(name, PLACEHOLDER), text);
  const identities = deliberations.flatMap(({ spec, turns }) => [
    ...voicesOf(spec).map(({ model }) => model),
    ...turns.flatMap(({ identity, model }) => [identity, model]),
  ]);
  const nodes = deliberations.flatMap(({ ids }) => ids);
  const context = { ...given, item, round: null, nodes, identities: [...new Set(identities)].sort() };
  return (outputs, question) => {
    const messages = outputs.map((output, index): Message => {
      const { agent: sender, round } = output;
      const channel = JUDGED_CHANNELS[index];
      return {
        channel,
        section: channel,
        sender,
        round,
        role: null,
        identity: null,
        answer: "",
        text: wordsOf(output),
      };
    });
    return anonymizers
      .reduce((shown, anonymizer) => anonymizer.apply(shown, { ...context, question }), messages)
      .map((message) => ({ ...message, text: withoutNames(message.text) }));
  };
}
