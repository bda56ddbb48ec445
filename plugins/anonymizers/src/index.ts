import type { Plugin } from "@delibera/core";
import { redact } from "./redact.js";
import { withhold } from "./withhold.js";

export const plugins: Plugin[] = [redact, withhold];
