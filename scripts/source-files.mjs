import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * Every file of the workspace's source but the tests, relative to the working folder. `part` is the folder that
 * holds it in each package.
 * @returns {string[]}
 */
export function sourceFiles(part = "src") {
  return ["packages", "plugins"]
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name, part)))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => statSync(file).isFile() && !file.endsWith(".test.ts"));
}
