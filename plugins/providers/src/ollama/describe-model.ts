import { type ModelSettings, suggest } from "@delibera/core";
import type { Ollama } from "ollama";
import { refuse } from "../settings.js";
import { findModel, readListing } from "./catalogue.js";

/** Says which model the server has under a name. Throws if it has none, or would not honour the settings. */
export async function describeModel(client: Ollama, name: string, settings: ModelSettings): Promise<string> {
  const models = readListing(await client.list());
  const installed = findModel(models, name);
  if (!installed) {
    const names = models.map((other) => other.name);
    return refuse(
      `The server has no model "${name}". Install it with \`ollama pull ${name}\`. ${suggest(name, names)}`,
    );
  }
  const { capabilities, model_info = {}, template, modelfile = "" } = await client.show({ model: name });
  if ((settings.think || settings.effort) && capabilities?.includes("thinking") === false) {
    refuse(`${name} cannot think. Remove \`think\` and \`effort\` from this model.`);
  }
  const trained = Object.entries(model_info).find(([field]) => /^[^.]+\.context_length$/.test(field))?.[1];
  if (settings.context !== undefined && settings.context > Number(trained)) {
    refuse(`${name} was trained on ${trained} tokens, and Ollama would hold \`context\` to that. Lower it.`);
  }
  if (template?.trim() === "{{ .Prompt }}" && !/^RENDERER /m.test(modelfile)) {
    refuse(`${name} has no chat template, so it would never see the system message. Add a TEMPLATE to its Modelfile.`);
  }
  return `serves ${installed.name}${installed.digest ? ` (digest ${installed.digest.slice(0, 12)})` : ""}`;
}
