import { defineProvider, type Plugin } from "@delibera/core";
import { isCloudModel, isOtherModel } from "./model-names.js";
import {
  anthropicOptions,
  compatibleOptions,
  DEFAULT_CONTEXT,
  googleOptions,
  ollamaOptions,
  openaiOptions,
} from "./options.js";
import { claudeCache, openaiCache } from "./prompt-caches.js";

const HOSTED = { isHosted: true, needsModelName: true, callsTools: true };
/** A stored reply does not say which server gave it, so its name is judged as leniently as a gateway's. */
const VENDOR = {
  ...HOSTED,
  isOtherModel: (asked: string, answered: string) => isOtherModel(asked, answered, "gateway"),
};

export const plugins: Plugin[] = [
  defineProvider({
    name: "openai",
    description: "OpenAI's API, with OPENAI_API_KEY",
    options: openaiOptions,
    traits: { ...VENDOR, givesProbabilities: true, promptCache: openaiCache },
    create: async (options, context) => (await import("./openai/openai.js")).createOpenai(options, context),
  }),
  defineProvider({
    name: "anthropic",
    description: "Anthropic's API, with ANTHROPIC_API_KEY",
    options: anthropicOptions,
    traits: { ...VENDOR, promptCache: claudeCache },
    create: async (options, context) => (await import("./anthropic/anthropic.js")).createAnthropic(options, context),
  }),
  defineProvider({
    name: "google",
    description: "Google's Gemini API, with GEMINI_API_KEY",
    options: googleOptions,
    traits: VENDOR,
    create: async (options, context) => (await import("./google/google.js")).createGoogle(options, context),
  }),
  defineProvider({
    name: "azure",
    description: "A deployment on Azure OpenAI, with AZURE_OPENAI_ENDPOINT and AZURE_OPENAI_API_KEY",
    options: openaiOptions,
    traits: { ...HOSTED, givesProbabilities: true },
    create: async (options, context) => (await import("./openai/azure.js")).createAzure(options, context),
  }),
  defineProvider({
    name: "vertex",
    description: "Gemini on Vertex AI, with GOOGLE_CLOUD_PROJECT and Google Cloud credentials",
    options: googleOptions,
    traits: VENDOR,
    create: async (options, context) => (await import("./google/vertex.js")).createVertex(options, context),
  }),
  defineProvider({
    name: "ollama",
    description: "An Ollama server, through its native API",
    options: ollamaOptions,
    traits: {
      needsModelName: true,
      defaultContext: DEFAULT_CONTEXT,
      givesProbabilities: true,
      callsTools: true,
      answersInTurn: true,
      reusesLastPrompt: true,
      isFree: (model) => !isCloudModel(model),
    },
    create: async (options, context) => (await import("./ollama/ollama.js")).createOllama(options, context),
  }),
  defineProvider({
    name: "openai-compatible",
    description: "Any Chat Completions server at --base-url: llama-server, vLLM, LM Studio, OpenRouter",
    options: compatibleOptions,
    traits: { needsModelName: true, givesProbabilities: true, callsTools: true, reusesLastPrompt: true },
    create: async (options, context) => (await import("./openai/compatible.js")).createCompatible(options, context),
  }),
];
