import type { z } from "zod";
import { InputError, suggest } from "./errors.js";

export type SettingPath = readonly (string | number)[];

/** A wrong setting at a known path, which the scenario loader turns into a file and line. */
export class SettingError extends InputError {
  constructor(
    readonly path: SettingPath,
    readonly problem: string,
    /** The path starts at the scenario's root already, wherever the error was met. */
    readonly isRooted = false,
  ) {
    super(path.length > 0 ? `${path.join(".")}: ${problem}` : problem);
  }
}

/** Places an input error under `path`, and leaves any other error as it is. */
export function locatedAt(path: SettingPath, error: unknown): unknown {
  if (error instanceof SettingError)
    return error.isRooted ? error : new SettingError([...path, ...error.path], error.problem);
  return error instanceof InputError ? new SettingError(path, error.message) : error;
}

type Issue = z.core.$ZodRawIssue;

/** A value from the library or a plugin may be NaN, a BigInt, or hold a cycle, none of which JSON can show. */
function shown(value: unknown): string {
  try {
    return (typeof value !== "number" && JSON.stringify(value)) || String(value);
  } catch {
    return `a value of type ${typeof value}`;
  }
}

function adviceOn(expected: string, input: unknown): string {
  if (expected === "array" && typeof input === "string") return ` A list goes in brackets: [${input.slice(0, 80)}].`;
  if (expected === "string" && ["number", "boolean"].includes(typeof input)) return " Put it in quotes.";
  if (expected === "string" && input?.constructor === Object) return ' Text that holds ": " goes in quotes.';
  if (expected === "number" && typeof input === "string" && /^-?[\d.]+$/.test(input)) return " Leave out the quotes.";
  return "";
}

function describeIssue(issue: Issue): string | undefined {
  const received = shown(issue.input).slice(0, 80);
  switch (issue.code) {
    case "unrecognized_keys":
      return `unknown key. ${suggest(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape))}`;
    case "invalid_value":
      return `${received} is not allowed. ${suggest(String(issue.input), issue.values.map(String))}`;
    case "invalid_type": {
      const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
      return issue.input === undefined
        ? `is missing. Give ${expected}.`
        : `expected ${expected}, received ${received}.${adviceOn(issue.expected, issue.input)}`;
    }
    case "too_small":
      return `expected ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}, received ${received}.`;
    case "too_big":
      return `expected ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${UNITS[issue.origin] ?? ""}, received ${received}.`;
    default:
      return undefined;
  }
}

const UNITS: Record<string, string> = { array: " entries", string: " characters" };
const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map of settings",
  record: "a map of names",
};

/** An unknown key comes first, since a misspelt key also shows up as a missing one. */
function mostTelling(issues: readonly z.core.$ZodIssue[], prefix: SettingPath): SettingError {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...prefix, ...(issue.path as SettingPath)];
  if (issue.code === "unrecognized_keys") return new SettingError([...path, issue.keys[0]], issue.message);
  if (issue.code === "invalid_key") return mostTelling(issue.issues, path);
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return new SettingError(path, issue.message);
  const fitting = issue.errors.find((branch) =>
    branch.some((inner) => inner.code !== "invalid_type" || inner.path.length > 0),
  );
  return mostTelling(fitting ?? issue.errors[0], path);
}

export function parseSettings<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, { error: describeIssue });
  if (!result.success) throw mostTelling(result.error.issues, []);
  return result.data;
}
