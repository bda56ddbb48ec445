import type { Plugin } from "@delibera/core";
import { outcomes } from "./outcomes.js";
import { verdicts } from "./verdicts.js";

export const plugins: Plugin[] = [outcomes, verdicts];
