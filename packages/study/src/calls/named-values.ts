import { InputError, type Model, splitModelId, suggest } from "@delibera/core";

export type ModelName = Pick<Model, "id" | "alias">;

/** A flag's value, with the models that it is for. */
export interface Named {
  name?: string;
  value: string;
}

/** The names by which a flag can mean a model, the most exact first. */
export function namesOf({ id, alias }: ModelName): string[] {
  return [...(alias ? [alias] : []), id, splitModelId(id).provider];
}

/** Reads `VALUE` or `NAME=VALUE`. A URL's query may hold `=` too, so a name never holds `://`. */
export function readNamed(given: string | number | readonly (string | number)[] | undefined): Named[] {
  return [given ?? []].flat().map((entry) => {
    const text = String(entry).trim();
    const name = text.slice(0, Math.max(0, text.indexOf("=")));
    return name && !/:\/\/|\?/.test(name)
      ? { name: name.trim(), value: text.slice(name.length + 1).trim() }
      : { value: text };
  });
}

/** A misspelt name would leave its model on the default server, or without its limit. */
export function checkNames(flag: string, entries: readonly Named[], models: readonly ModelName[]): void {
  const known = new Set(models.flatMap(namesOf));
  const stray = entries.find(({ name }) => name !== undefined && !known.has(name))?.name;
  if (stray) throw new InputError(`${flag}: no model or provider in use is named "${stray}". ${suggest(stray, known)}`);
}
