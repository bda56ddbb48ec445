import type { ModelSettings } from "@delibera/core";
import type { ShowResponse } from "ollama";
import { refuse } from "../settings.js";

/** Throws if the server would run this model with less than was asked for, which it does without a word. */
export function checkFit(name: string, shown: Partial<ShowResponse>, { think, effort, context }: ModelSettings): void {
  if ((think || effort) && shown.capabilities?.includes("thinking") === false) {
    refuse(`${name} cannot think. Remove \`think\` and \`effort\` from this model.`);
  }
  const trained = Object.entries(shown.model_info ?? {}).find(([field]) => /^[^.]+\.context_length$/.test(field))?.[1];
  if (context !== undefined && context > Number(trained)) {
    refuse(`${name} was trained on ${trained} tokens, and Ollama would hold \`context\` to that. Lower it.`);
  }
  if (shown.template?.trim() === "{{ .Prompt }}" && !/^RENDERER /m.test(shown.modelfile ?? "")) {
    refuse(`${name} has no chat template, so it would never see the system message. Add a TEMPLATE to its Modelfile.`);
  }
}
