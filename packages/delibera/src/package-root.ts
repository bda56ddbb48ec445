import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// The bundle sits in the package and can name it. The source sits in a workspace package of another name.
const isBundled = !import.meta.filename.endsWith(".ts");
const manifest = isBundled
  ? createRequire(import.meta.url).resolve("delibera/package.json")
  : join(import.meta.dirname, "../../../package.json");

export const PACKAGE_ROOT: string = dirname(manifest);
export const SCENARIO_FOLDER: string = join(PACKAGE_ROOT, "scenarios");
export const VERSION: string = JSON.parse(readFileSync(manifest, "utf8")).version;
