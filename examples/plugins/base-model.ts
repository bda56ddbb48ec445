import { DEFAULT_MAX_TOKENS, defineProvider, ProviderError } from "delibera";

export default defineProvider({
  name: "base-model",
  description: "A model that was never tuned to chat, behind llama.cpp's /completion endpoint",
  create: (_, { baseUrl }) => ({
    address: baseUrl,
    async complete({ messages, schema, seed, settings }, signal) {
      const { temperature, maxTokens = DEFAULT_MAX_TOKENS, options: _options, ...others } = settings;
      if (!baseUrl) throw new ProviderError("request", "Give the server's address with --base-url.");
      for (const name in others) throw new ProviderError("request", `This provider cannot send \`${name}\`.`);
      const prompt = `${messages.map(({ content }) => content).join("\n\n")}\n\nAnswer:\n`;
      const sent = { prompt, json_schema: schema, seed, temperature, n_predict: maxTokens };
      const request = { method: "POST", body: JSON.stringify(sent), signal };
      const response = await fetch(`${baseUrl}/completion`, request).catch((error) => {
        throw signal.aborted ? error : new ProviderError("transient", `${baseUrl} does not answer.`);
      });
      if (!response.ok)
        throw new ProviderError(response.status >= 500 ? "transient" : "request", await response.text());
      const { content, model, stop_type, truncated, tokens_evaluated, tokens_predicted } = await response.json();
      const usage = { inputTokens: tokens_evaluated, outputTokens: tokens_predicted };
      return {
        ending: stop_type === "limit" || truncated ? "truncated" : "complete",
        text: content,
        model,
        usage,
        sent,
      };
    },
  }),
});
