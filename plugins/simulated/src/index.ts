import type { Plugin } from "@delibera/core";
import { simulated } from "./simulated.js";

export const plugins: Plugin[] = [simulated];
