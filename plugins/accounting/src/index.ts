import type { Plugin } from "@delibera/core";
import { counts } from "./counts.js";

export const plugins: Plugin[] = [counts];
