import { readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "@delibera/core";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { checkLimit } from "./limits.js";

type SizeLimit = "textBytes" | "tableBytes" | "scenarioBytes";

const LFS_POINTER = "version https://git-lfs.";
const REASONS: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };

export function fileError(path: string, line: number, problem: string): InputError {
  return new InputError(`${path}:${line}: ${problem}`);
}

/** Told of a row that cannot be parsed. An open quote may make one row of many lines. */
export type BrokenRowHandler = (problem: string, line: number, lineCount: number) => void;

export function refuseBrokenRow(path: string): BrokenRowHandler {
  return (problem, line) => {
    throw fileError(path, line, problem);
  };
}

export function unreadable(path: string, error: unknown): InputError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return error instanceof InputError ? error : new InputError(`Cannot read ${path}: ${reason}.`, { cause: error });
}

function notText(path: string, text: string): InputError {
  if (text.includes("\0"))
    return new InputError(`${path} is not a text file. Save it as UTF-8 text (in a spreadsheet, as "CSV UTF-8").`);
  const line = text.slice(0, text.indexOf("\uFFFD")).split(/\r\n?|\n/).length;
  return fileError(path, line, 'this line is not in the UTF-8 encoding. Save the file as UTF-8 (or "CSV UTF-8").');
}

export function readBytes(path: string, limit: SizeLimit): Buffer<ArrayBuffer> {
  try {
    checkLimit(limit, statSync(path).size, `${path} has`);
    const bytes = readFileSync(path);
    if (bytes.toString("latin1", 0, LFS_POINTER.length) !== LFS_POINTER) return bytes;
    throw new InputError(`${path} is a Git LFS pointer, and not the file itself. Fetch that with \`git lfs pull\`.`);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Reads UTF-8, or UTF-16 that has its byte order mark. Other encodings cannot be told apart, and are refused. */
export function readText(path: string, limit: SizeLimit = "textBytes"): string {
  const bytes = readBytes(path, limit);
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notText(path, bytes.toString());
  }
  if (text.includes("\0")) throw notText(path, text);
  return withUnixLineEnds(text);
}

/** Line endings must not change a prompt, and with it a call's key. */
export const withUnixLineEnds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

/** Reads data rather than a prompt. It may have been copied from a chat with its code fence, whose line stays, empty. */
export function readData(path: string, limit?: SizeLimit): string {
  const text = readText(path, limit);
  return /^\s*```/.test(text) ? text.replace(/```.*/, "").replace(/\n```\s*$/, "\n") : text;
}

/** Accents have two spellings in Unicode, which look the same. */
export const cleanText = (text: string): string => text.trim().normalize();
