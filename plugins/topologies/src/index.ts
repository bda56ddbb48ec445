import type { Plugin } from "@delibera/core";
import { complete, ring, triad } from "./regular.js";

export const plugins: Plugin[] = [complete, ring, triad];
