import type { Plugin } from "@delibera/core";

export const plugins: Plugin[] = [];
