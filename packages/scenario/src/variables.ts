import {
  checkTemplate,
  EXAMPLES,
  FEEDBACK,
  InputError,
  isTemplate,
  MODERATOR,
  PEER,
  PRIVATE,
  PROMPT_VARIABLES,
  REMARKS,
  SELF,
  SUPERVISOR,
  type Voice,
} from "@delibera/core";

const USUAL_CHANNELS = [SELF, PEER, SUPERVISOR, FEEDBACK, MODERATOR, REMARKS, PRIVATE, EXAMPLES];
const NOT_SHOWING = /\{\{\s*[#^/!][^}]*\}\}/g;

/** The variables that the templates of one condition may use. */
export class Variables {
  readonly #common: string[];
  /** By group, the `agent.…` variables that only its members have. */
  readonly #attributes = new Map<string, string[]>();

  constructor(ofItems: readonly string[], channels: string[]) {
    const ofChannels = [...USUAL_CHANNELS, ...channels].map((name) => `channels.${name}`);
    this.#common = [...PROMPT_VARIABLES, ...ofItems, ...ofChannels];
  }

  addAttributes(group: string, names: readonly string[]): void {
    this.#attributes.set(
      group,
      names.map((name) => `agent.${name}`),
    );
  }

  /** Those of a group's prompts, or else those that some prompt may use. */
  inPrompts(group?: string): string[] {
    const own = group === undefined ? [...this.#attributes.values()].flat() : (this.#attributes.get(group) ?? []);
    return [...this.#common, ...own];
  }

  /** Those of the item or of the agent, for text that may show no message. */
  of(...owners: ("item" | "agent")[]): string[] {
    return this.inPrompts().filter((name) => owners.some((owner) => name.startsWith(`${owner}.`)));
  }

  /** For what is settled before a group speaks: its first opinions, sides and private information. */
  beforeSpeaking(group: string): string[] {
    return this.inPrompts(group).filter((name) => /^(item\.|agent\.(?!persona$))/.test(name));
  }

  /** Those whose text a voice's prompts hold. One that only opens a section is not shown. */
  shownBy({ prompt, template }: Pick<Voice, "prompt" | "template">): string[] {
    const known = this.inPrompts();
    return [prompt, template].flatMap((text) =>
      checkTemplate(/\{\{\s*(\.\s*\}\}|=)/.test(text) ? text : text.replace(NOT_SHOWING, ""), known),
    );
  }

  /** A persona may use the variables of a prompt, but for the inbox and itself. */
  checkPersona(persona: string, group: string): void {
    if (!isTemplate(persona)) return;
    if (persona.includes("\0")) throw new InputError("a persona may not hold a NUL character.");
    const known = this.inPrompts(group).filter((name) => !/^(inbox$|channels\.|agent\.persona$)/.test(name));
    checkTemplate(persona, known);
  }
}
