import type { Plugin } from "@delibera/core";
import { ibc } from "./ibc.js";

export const plugins: Plugin[] = [ibc];
