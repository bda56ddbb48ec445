import type { Plugin } from "@delibera/core";
import { median } from "./median.js";

export const plugins: Plugin[] = [median];
