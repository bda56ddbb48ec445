import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^-?\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Expected a whole number, ${least} or more.`);
    return Number(text);
  };
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Gathers `a=b,c=d`, over repeats of the flag too. */
export function columnPairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(/,(?=\s*[\w.]+=)/).map((pair) => /^\s*([\w.]+)=(.*)$/.exec(pair));
  if (!pairs.every((pair) => pair !== null)) throw new InvalidArgumentError("Expected ROLE=NAME, such as gold=answer.");
  return { ...earlier, ...Object.fromEntries(pairs.map(([, role, name]) => [role, name.trim()])) };
}

export const pluginFlag = (): Option =>
  new Option("--plugin <path>", "load plugins from a file or package (repeatable)").argParser(collect);
export const threadsFlag = (): Option =>
  new Option("--threads <n>", "the most cores to compute on (default: all)").argParser(wholeNumber(1));
export const allFlag = (): Option => new Option("--all", "print every finding and table, and not only the answer");
export const jsonFlag = (): Option => new Option("--json", "print one JSON object with every table");
