import type { Plugin } from "@delibera/core";
import { counts } from "./counts.js";
import { usage } from "./usage.js";

export const plugins: Plugin[] = [counts, usage];
