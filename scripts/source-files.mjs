import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * Every file of the workspace's source but the tests, relative to the working folder.
 * @returns {string[]}
 */
export function sourceFiles() {
  return ["packages", "plugins"]
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name, "src")))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => statSync(file).isFile() && !file.endsWith(".test.ts"));
}
