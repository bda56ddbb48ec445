import { groupBy, remembered } from "@delibera/stats";
import type { Agent } from "../contracts/agent.js";
import { EXAMPLES, type Message, PEER, PRIVATE, SCENARIO, SELF, SUPERVISOR } from "../contracts/channel.js";
import type { ChatMessage, ShownMessage, Voice } from "../contracts/model.js";
import type { Origin, Span } from "../contracts/run.js";
import type { Item } from "../contracts/task.js";
import { agentView, fillTemplate, isTemplate, itemView } from "../template.js";

const INBOX = `
{{#inbox}}

{{inbox}}
{{/inbox}}`;
const REVISE = `
{{#revising}}

Reconsider the matter. Keep your answer or change it, and give it in full.
{{/revising}}`;

export const DEFAULT_TEMPLATE = `{{item.text}}${INBOX}${REVISE}`;
/** Under `history: chat` the first user turn still shows the item. */
export const DEFAULT_CHAT_TEMPLATE = `{{^revising}}{{item.text}}{{/revising}}${INBOX}${REVISE}`;

/** A phase's request ends the user message, in place of the default templates' request to reconsider. */
export function asking(voice: Voice, ask: string | undefined): Voice {
  if (ask === undefined) return voice;
  const { template } = voice;
  return {
    ...voice,
    template: `${template.endsWith(REVISE) ? template.slice(0, -REVISE.length) : template}\n\n${ask}`,
  };
}

/** Besides these, a template may use `item.FIELD` and `channels.NAME`. */
export const PROMPT_VARIABLES = [
  "agent.id",
  "agent.role",
  "agent.group",
  "agent.persona",
  "round",
  "revising",
  "inbox",
];

const HEADINGS = new Map([
  [SELF, "Your earlier answer"],
  [PEER, "Answers from the panel"],
  [SUPERVISOR, "Answers from the panel"],
]);

function headingOf({ section, sender }: Message): string {
  if (sender === SCENARIO && section === PRIVATE) return "## Your information";
  return `## ${HEADINGS.get(section) ?? `Context: ${section}`}`;
}

/** A stretch of a prompt. It is our own wording unless it is the item's or shows a message. */
interface Part {
  text: string;
  isItem?: boolean;
  shows?: { message: Message; from: Origin };
}

type MessagePart = Part & Required<Pick<Part, "shows">>;

const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;
const oneLine = (text: string): string => text.replace(/\s+/g, " ");
const quoted = (text: string): string => text.replace(LINE_BREAK, "\n> ");

function originOf({ id, channel, sender, round, section }: Message): Origin {
  return { id, channel, sender, round, section, fields: {} };
}

/** Free text is quoted line by line, so that it cannot pass for a heading or for another agent's message. */
function messagePart(message: Message, showRound: boolean): MessagePart {
  const { sender, round, role, identity, answer, confidence } = message;
  const from = originOf(message);
  let text = "";
  const add = (lead: string, field: keyof Origin["fields"], value: string): void => {
    text += lead;
    from.fields[field] = [text.length, text.length + value.length];
    text += value;
  };
  const labelLead = (): string => (text ? ", " : "From ");
  if (sender !== SCENARIO) {
    if (role) add(labelLead(), "role", oneLine(role));
    if (identity !== null) add(`${labelLead()}model: `, "identity", oneLine(identity).trimStart());
    if (showRound && round !== null) text += `${labelLead()}round ${round}`;
    text ||= "From a participant";
    text += confidence === undefined ? ":" : `, confidence ${Math.round(100 * confidence)}%:`;
  }
  if (answer) add("\n", "answer", answer);
  if (message.text) add(text ? "\n> " : "> ", "text", quoted(message.text));
  return { text, shows: { message, from } };
}

/** An agent's own reply, as an assistant turn. */
function replyPart(message: Message | undefined): Part {
  const text = message?.text || message?.answer;
  if (!message || !text) return { text: "(no reply)" };
  const from = originOf(message);
  from.fields[message.text ? "text" : "answer"] = [0, text.length];
  return { text, shows: { message, from } };
}

/** A tool's output, quoted, under its call if the message has that as its `answer`. */
export function resultPart(message: Message): MessagePart {
  const call = oneLine(message.answer.replace(LINE_BREAK, " "));
  const lead = call ? `${call}\n> ` : "> ";
  const text = lead + quoted(message.text);
  const from = originOf(message);
  if (call) from.fields.answer = [0, call.length];
  from.fields.text = [lead.length, text.length];
  return { text, shows: { message, from } };
}

function resultParts(results: readonly Message[]): Part[] {
  return results.flatMap((message, index) => [
    { text: index > 0 ? "\n\n" : "## Results of your tool calls\n" },
    resultPart(message),
  ]);
}

/** By message id, the latest parts that showed it. Many prompts of a deliberation show one message alike. */
export type RenderedMessages = Map<string | undefined, MessagePart[]>;

/** Enough for the sender's own view and everyone else's. */
const PARTS_KEPT = 2;
const BLANK_LINE: Part = { text: "\n\n" };

const isAlike = (one: Message, other: Message): boolean =>
  one.channel === other.channel &&
  one.sender === other.sender &&
  one.round === other.round &&
  one.section === other.section &&
  one.role === other.role &&
  one.identity === other.identity &&
  one.answer === other.answer &&
  one.text === other.text &&
  one.confidence === other.confidence;

function sectionParts(messages: readonly Message[], { showRounds, rendered }: PromptInput): Part[] {
  const parts: Part[] = [];
  for (const message of messages) {
    const kept = rendered?.get(message.id) ?? [];
    const known = kept.find(({ shows }) => isAlike(shows.message, message));
    const part = known ?? messagePart(message, showRounds);
    if (!known) rendered?.set(message.id, [part, ...kept.slice(0, PARTS_KEPT - 1)]);
    if (parts.length > 0) parts.push(BLANK_LINE);
    parts.push(part);
  }
  return parts;
}

/** What one user message is made from. */
export interface Exchange {
  voice: Voice;
  instructions: string;
  round: number | null;
  /** Whether the agent has answered before. */
  revising: boolean;
  /** After anonymization: a template has no other way to another agent's words. */
  inbox: readonly Message[];
  /** Shown as text in a request without tools, since some APIs refuse earlier calls there or answer nothing. */
  toolResults?: readonly Message[];
  /** Ends the user message: a probe's question, and the options that it lists. */
  closing?: { template: string; options?: string };
}

export interface PromptInput extends Exchange {
  agent: Agent;
  item: Item;
  showRounds: boolean;
  /** The earlier exchanges of a chat. The reply to each is the agent's own message in the inbox of the next. */
  history?: readonly Exchange[];
  rendered?: RenderedMessages;
}

/** Stands on both sides of a slot's number while a template is filled. No template file may hold it. */
const SLOT_MARK = "\0";

export interface Prompt {
  messages: ChatMessage[];
  spans: Span[];
  shown: ShownMessage[];
}

type ChatParts = [role: "system" | "user" | "assistant", parts: Part[]];

/** Many times faster than `flat` and `flatMap`. */
export const concatenated = <Entry>(lists: Entry[][]): Entry[] => ([] as Entry[]).concat(...lists);

const isExample = ({ sender, channel }: Message): boolean => sender === SCENARIO && channel === EXAMPLES;

/** The first exchange is a system and a user message. A later one is the reply before it and a user message. */
function exchangeParts(input: PromptInput, exchange: Exchange, earlier?: Exchange): ChatParts[] {
  const { agent, item, history } = input;
  const { voice, instructions, round, revising, inbox, toolResults = [], closing } = exchange;
  const slots: Part[][] = [];
  const slot = (parts: Part[]): string =>
    parts.some(({ text }) => text) ? `${SLOT_MARK}${slots.push(parts) - 1}${SLOT_MARK}` : "";
  const partsOf = (filled: string): Part[] =>
    concatenated(filled.split(SLOT_MARK).map((text, index) => (index % 2 === 1 ? slots[Number(text)] : [{ text }])));
  const slotsOf = (texts: Readonly<Record<string, string>>, isItem: boolean): Record<string, string> => {
    const marks = { ...texts };
    for (const name in marks) marks[name] = slot([{ text: texts[name], isItem }]);
    return marks;
  };
  const own = earlier && inbox.find(({ section }) => section === SELF);
  const sections = Array.from(
    groupBy(own ? inbox.filter((message) => message !== own) : inbox, ({ section }) => section),
    ([name, messages]) => ({ name, first: messages[0], parts: sectionParts(messages, input) }),
  );
  const view = {
    agent: { ...agentView(agent), ...slotsOf(agent.attributes ?? {}, false), persona: "" },
    item: slotsOf(itemView(item), true),
    round,
    revising,
    channels: Object.fromEntries(sections.map(({ name, parts }) => [name, slot(parts)])),
    // Examples belong ahead of the item, so a template places them by name.
    inbox: slot(
      concatenated(
        sections
          .filter(({ first }) => !isExample(first))
          .map(({ first, parts }, index) => [{ text: `${index > 0 ? "\n\n" : ""}${headingOf(first)}\n` }, ...parts]),
      ),
    ),
  };
  const { persona = "" } = agent;
  view.agent.persona = slot(isTemplate(persona) ? partsOf(fillTemplate(persona, view)) : [{ text: persona }]);
  const filled = (template: string): string => fillTemplate(template, view).trim();
  const joined = (texts: string[]): Part[] => partsOf(texts.filter(Boolean).join("\n\n"));
  const user = [filled(voice.template), slot(resultParts(toolResults))];
  if (closing) user.push(filled(closing.template), slot([{ text: closing.options ?? "", isItem: true }]));
  // The system message of a chat stays as it began, so other instructions go with the turn that they are for.
  if (earlier && [history?.[0], earlier].some((one) => one?.instructions !== instructions))
    user.push(slot([{ text: instructions }]));
  const opening: ChatParts = earlier
    ? ["assistant", [replyPart(own)]]
    : ["system", joined([filled(voice.prompt), slot([{ text: instructions }])])];
  return [opening, ["user", joined(earlier && !user.some(Boolean) ? ["Go on."] : user)]];
}

/** Every later prompt of a chat repeats an exchange as it was. */
const earlierParts = new WeakMap<Exchange, ChatParts[]>();

/** Joins the parts into chat messages, and records where each stands. */
export function renderPrompt(input: PromptInput): Prompt {
  const prompt: Prompt = { messages: [], spans: [], shown: [] };
  const { history = [] } = input;
  const earlier = history.map((exchange, index) =>
    remembered(earlierParts, exchange, () => exchangeParts(input, exchange, history[index - 1])),
  );
  const chat = concatenated([...earlier, exchangeParts(input, input, history.at(-1))]);
  for (const [index, [role, parts]] of chat.entries()) {
    let content = "";
    for (const { text, isItem, shows } of parts) {
      const start = content.length;
      content += text;
      if (isItem) prompt.spans.push({ message: index, start, end: content.length });
      if (!shows) continue;
      const { section, role, identity, answer } = shows.message;
      prompt.spans.push({ message: index, start, end: content.length, from: shows.from });
      prompt.shown.push({ section, role, identity, answer });
    }
    prompt.messages.push({ role, content });
  }
  return prompt;
}
