import { createWriteStream, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@delibera/core";

const PIECE_LENGTH = 1 << 18;

/** A write for each line would take most of an export's time. */
function* inPieces(lines: Iterable<string>): Generator<string> {
  let piece = "";
  for (const line of lines) {
    piece += line;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** Writes a file whole or not at all, and never over the `source` that it is made from. */
export async function writeWhole(
  path: string,
  content: Iterable<string> | AsyncIterable<Uint8Array>,
  source: string,
): Promise<void> {
  if (existsSync(path) && realpathSync(path) === realpathSync(source))
    throw new InputError(`${path} is the file being read, and would be overwritten. Give another --out.`);
  const draft = `${path}.${process.pid}.part`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    await pipeline(Symbol.asyncIterator in content ? content : inPieces(content), createWriteStream(draft));
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new InputError(`Cannot write ${path}: ${message}.`, { cause: error }) : error;
  }
}
