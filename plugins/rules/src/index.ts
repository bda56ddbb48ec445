import type { Plugin } from "@delibera/core";
import { prompted } from "./prompted.js";

export const plugins: Plugin[] = [prompted];
