import { groupBy } from "@delibera/stats";
import type { Agent } from "../contracts/agent.js";
import { type Message, PEER, SELF, SUPERVISOR } from "../contracts/channel.js";
import type { ChatMessage, Voice } from "../contracts/model.js";
import type { Span } from "../contracts/run.js";
import type { Item } from "../contracts/task.js";
import { fillTemplate, itemView } from "../template.js";

export const DEFAULT_TEMPLATE = `{{item.text}}
{{#inbox}}

{{inbox}}
{{/inbox}}
{{#revising}}

Reconsider the matter. Keep your answer or change it, and give it in full.
{{/revising}}`;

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

export function headingOf(section: string): string {
  return `## ${HEADINGS.get(section) ?? `Context: ${section}`}`;
}

interface Piece {
  text: string;
  /** Absent for our own wording. */
  origin?: Pick<Span, "from">;
}

/** Free text is quoted line by line, so that it cannot pass for a heading or for another agent's message. */
function showMessage(message: Message, showRound: boolean): string {
  const label = [
    message.role,
    message.identity !== null && `model: ${message.identity}`,
    showRound && message.round !== null && `round ${message.round}`,
  ].filter(Boolean);
  const quoted = message.text ? message.text.split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/).map((line) => `> ${line}`) : [];
  return [`From ${label.join(", ").replace(/\s+/g, " ") || "a participant"}:`, message.answer, ...quoted]
    .filter(Boolean)
    .join("\n");
}

function messagePieces(messages: readonly Message[], showRound: boolean): Piece[] {
  return messages.flatMap((message, index) => {
    const { channel, sender, round } = message;
    return [
      { text: index > 0 ? "\n\n" : "" },
      { text: showMessage(message, showRound), origin: { from: { channel, sender, round } } },
    ];
  });
}

export interface PromptParts {
  voice: Voice;
  agent: Agent;
  item: Item;
  instructions: string;
  round: number | null;
  /** After anonymization: a template has no other way to another agent's words. */
  inbox: readonly Message[];
  showRounds: boolean;
}

/** Stands on both sides of a slot's number while a template is filled. No template file may hold it. */
const SLOT_MARK = "\0";

/** Renders the system and user messages, and records where each span of them came from. */
export function renderPrompt(parts: PromptParts): { messages: ChatMessage[]; spans: Span[] } {
  const { voice, agent, round, inbox, showRounds } = parts;
  const slots: Piece[][] = [];
  const slot = (pieces: Piece[]): string =>
    pieces.some(({ text }) => text) ? `${SLOT_MARK}${slots.push(pieces) - 1}${SLOT_MARK}` : "";
  const sections = [...groupBy(inbox, ({ section }) => section)].map(([name, messages]) => ({
    name,
    pieces: messagePieces(messages, showRounds),
  }));
  const view = {
    agent: { id: agent.id, role: agent.role, group: agent.group, persona: slot([{ text: agent.persona ?? "" }]) },
    item: Object.fromEntries(
      Object.entries(itemView(parts.item)).map(([name, text]) => [name, slot([{ text, origin: {} }])]),
    ),
    round,
    revising: agent.id !== SUPERVISOR && round !== null && round > 0,
    channels: Object.fromEntries(sections.map(({ name, pieces }) => [name, slot(pieces)])),
    inbox: slot(
      sections.flatMap(({ name, pieces }, index) => [
        { text: `${index > 0 ? "\n\n" : ""}${headingOf(name)}\n` },
        ...pieces,
      ]),
    ),
  };

  const spans: Span[] = [];
  const expand = (filled: string, message: number): string => {
    let content = "";
    for (const [index, part] of filled.split(SLOT_MARK).entries()) {
      for (const { text, origin } of index % 2 === 1 ? slots[Number(part)] : [{ text: part } as Piece]) {
        if (origin) spans.push({ message, start: content.length, end: content.length + text.length, ...origin });
        content += text;
      }
    }
    return content;
  };
  const system = [fillTemplate(voice.prompt, view).trim(), slot([{ text: parts.instructions }])]
    .filter(Boolean)
    .join("\n\n");
  const messages: ChatMessage[] = [
    { role: "system", content: expand(system, 0) },
    { role: "user", content: expand(fillTemplate(voice.template, view).trim(), 1) },
  ];
  return { messages, spans };
}
