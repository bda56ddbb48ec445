const HIDDEN = "[hidden]";

/** Anything shorter could be a placeholder such as "ollama", which a model may well say. */
const SHORTEST_REAL_KEY = 16;

/** Removes keys and passwords from what a server sends back. */
export class Secrets {
  readonly #forms: string[];

  constructor(secrets: readonly string[]) {
    const forms = secrets.flatMap((secret) => {
      const escaped = JSON.stringify(secret).slice(1, -1);
      return [secret, encodeURIComponent(secret), escaped, escaped.replaceAll("/", "\\/")];
    });
    this.#forms = [...new Set(forms)].sort((a, b) => b.length - a.length);
  }

  /** For a reply, whose words must otherwise stay as they are. */
  hideInData(text: string): string {
    return this.#forms.reduce(
      (rest, form) => (form.length < SHORTEST_REAL_KEY ? rest : rest.replaceAll(form, HIDDEN)),
      text,
    );
  }

  /** For an error. Short secrets are hidden where they stand as words, and so are keys that the server half masked. */
  hideInMessage(text: string): string {
    const asWord = (form: string): RegExp => new RegExp(`(?<!\\w)${form.replace(/\W/g, "\\$&")}(?!\\w)`, "g");
    return this.#forms
      .reduce((rest, form) => rest.replace(asWord(form), HIDDEN), this.hideInData(text))
      .replace(/(?<![\w-])[\w-]+\*{3,}[\w-]*/g, HIDDEN);
  }
}
