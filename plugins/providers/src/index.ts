import type { Plugin } from "@delibera/core";
import { ollama } from "./ollama.js";

export const plugins: Plugin[] = [ollama];
