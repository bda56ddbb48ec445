import type { Plugin } from "@delibera/core";
import { simultaneous } from "./simultaneous.js";

export const plugins: Plugin[] = [simultaneous];
