import { type ChatMessage, type ModelRequest, type ModelSettings, ProviderError, splitModelId } from "@delibera/core";

// A setting is sent as written, or the call is refused. None is dropped or changed on the way.

export function refuse(problem: string): never {
  throw new ProviderError("request", problem);
}

/** The name that the API knows the model by. Throws for settings that cannot go together or to this provider. */
export function checkedName({ model, settings }: Pick<ModelRequest, "model" | "settings">): string {
  const { provider, name } = splitModelId(model);
  if (!name) refuse(`"${model}" names no model. Write ${provider}/MODEL.`);
  if (settings.think === false && settings.effort !== undefined) {
    refuse("`think: false` and `effort` contradict each other. Remove one.");
  }
  if (settings.context !== undefined && provider !== "ollama") {
    refuse(`Only Ollama takes \`context\` in a request. Remove it from ${model}, whose server sets its own window.`);
  }
  return name;
}

export function seedOf({ settings, seed }: ModelRequest): number | undefined {
  return settings.seed === false ? undefined : seed;
}

export function refuseSeed({ seed }: ModelSettings, api: string): void {
  if (seed) refuse(`${api} takes no sampling seed. Remove \`seed: true\` from this model.`);
}

/** Throws if any of the sampling values is set. `subject` begins the message, as in "MODEL ignores". */
export function refuseSampling(sampling: Record<string, number | undefined>, subject: string): void {
  const field = Object.keys(sampling).find((name) => sampling[name] !== undefined);
  if (field === "temperature") {
    refuse(`${subject} the temperature. Set \`temperature: null\` on this model, under \`models\`.`);
  }
  if (field) refuse(`${subject} \`${field}\`. Remove it from this model's \`options\`.`);
}

/** For APIs that take the system prompt apart from the turns. */
export function splitSystem(messages: ChatMessage[]): { system?: string; turns: ChatMessage[] } {
  const system = messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n");
  // These APIs refuse an empty turn, and a re-ask after an empty reply has one.
  const turns = messages.filter((turn) =>
    turn.role === "assistant" ? turn.toolCalls || turn.content.trim() !== "" : turn.role !== "system",
  );
  return { system: system || undefined, turns };
}
