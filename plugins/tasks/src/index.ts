import type { Plugin } from "@delibera/core";
import { scores } from "./scores.js";
import { gate, text } from "./text.js";
import { topK } from "./top-k.js";

export const plugins: Plugin[] = [scores, topK, gate, text];
