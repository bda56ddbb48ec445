import type { Plugin } from "@delibera/core";
import { mean, median } from "./averages.js";
import { judge } from "./judge.js";

export const plugins: Plugin[] = [median, mean, judge];
