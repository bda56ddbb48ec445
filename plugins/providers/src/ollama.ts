import { defineProvider, splitModelId } from "@delibera/core";

export const ollama = defineProvider({
  name: "ollama",
  description: "A local Ollama server, through its native API",
  async create(_, { baseUrl, env }) {
    const { Ollama } = await import("ollama");
    const { Agent, fetch } = await import("undici");
    const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
    const host = baseUrl ?? env.OLLAMA_HOST;
    return {
      async complete({ model: id, settings, messages, schema, seed }, signal) {
        const client = new Ollama({
          host,
          fetch: ((url: string, init: object) => fetch(url, { ...init, signal, dispatcher })) as never,
        });
        const model = splitModelId(id).name;
        const options = {
          temperature: settings.temperature ?? undefined,
          seed: settings.seed === false ? undefined : seed,
          num_ctx: settings.context ?? 8192,
          num_predict: settings.maxTokens ?? 4096,
        };
        const sent = { model, messages, format: schema, think: settings.think, truncate: false, shift: false, options };
        const response = await client.chat({ ...sent, stream: false });
        const digest = (await client.list()).models.find((entry) =>
          [model, `${model}:latest`].includes(entry.name),
        )?.digest;
        return {
          ending: response.done && response.done_reason === "stop" ? "complete" : "truncated",
          text: response.message.content,
          thinking: response.message.thinking,
          model: response.model,
          digest,
          usage: response.done
            ? { inputTokens: response.prompt_eval_count, outputTokens: response.eval_count }
            : undefined,
          cost: 0,
          sent,
        };
      },
    };
  },
});
