// A provider's request body repeats the request's messages and seed. Without them, most calls have the same body.
import type { ModelRequest } from "@delibera/core";

/** The body's JSON in pieces. A number stands for the content of that message, or after the last, for the seed. */
export type BodyTemplate = (string | number)[];

function variablesOf({ messages, seed }: ModelRequest): string[] {
  return [...messages.map(({ content }) => JSON.stringify(content).slice(1, -1)), String(seed)];
}

function templateOf(body: string, variables: readonly string[]): BodyTemplate {
  // Longest first, since one message may be part of another.
  const byLength = [...variables.entries()].sort(([, one], [, other]) => other.length - one.length);
  let template: BodyTemplate = [body];
  for (const [index, value] of byLength) {
    if (value === "") continue;
    template = template.flatMap((piece) =>
      typeof piece === "number" ? piece : piece.split(value).flatMap((text, at) => (at > 0 ? [index, text] : text)),
    );
  }
  return template;
}

function filled(template: BodyTemplate, variables: readonly string[]): string {
  return template.map((piece) => (typeof piece === "number" ? variables[piece] : piece)).join("");
}

export function bodyOf(template: BodyTemplate, request: ModelRequest): unknown {
  return JSON.parse(filled(template, variablesOf(request)));
}

/** Makes templates. The last one usually fits the next call too, and trying it is cheaper than searching the body. */
export class BodyTemplates {
  #last: BodyTemplate = [];
  #json = "[]";

  jsonOf(sent: unknown, request: ModelRequest): string {
    const [body, variables] = [JSON.stringify(sent), variablesOf(request)];
    if (filled(this.#last, variables) !== body) {
      this.#last = templateOf(body, variables);
      this.#json = JSON.stringify(this.#last);
    }
    return this.#json;
  }
}
