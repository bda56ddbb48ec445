import { readFileSync } from "node:fs";
import { InputError, messageOf } from "@delibera/core";

export function readText(path: string): string {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
  if (text.includes("\0")) throw new InputError(`${path} is not a text file. Save it as UTF-8.`);
  // Line endings must not change a prompt, and with it a call's key.
  return text.replace(/\r\n?/g, "\n");
}
