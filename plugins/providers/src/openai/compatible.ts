import { type Provider, type ProviderContext, suggest } from "@delibera/core";
import { z } from "zod";
import { bearerHeaders, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import type { CompatibleOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { refuse } from "../settings.js";
import { compatibleChat } from "./chat.js";

const SERVICE: Service = {
  name: "openai-compatible",
  keyVariables: ["OPENAI_COMPATIBLE_API_KEY"],
  urlVariable: "OPENAI_COMPATIBLE_BASE_URL",
  exampleUrl: "http://127.0.0.1:8080/v1",
  surplusPath: /\/chat\/completions$/,
  overflowAdvice:
    "Raise the server's context size (llama-server: --ctx-size, which its slots share; vLLM: --max-model-len), or lower `maxTokens`.",
  notFoundAdvice: "Check the model's name, and the address, which usually ends in /v1.",
};

const PROPERTIES_TIMEOUT_MS = 5000;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

const lacksTools = z.object({ chat_template_caps: z.object({ supports_tools: z.literal(false) }) });
const severalSlots = z.object({ total_slots: z.number().min(2) });

/** It shares the codec of OpenAI and does without its SDK, to keep calls to a fast local server cheap. */
export function createCompatible(options: CompatibleOptions, context: ProviderContext): Provider {
  const server = new Server(SERVICE, context);
  const { address } = server;
  const codec = compatibleChat(options, address);
  const headers = bearerHeaders(server.endpoint);

  let properties: Promise<unknown> | undefined;
  let isParallel = false;
  /** An attempt of its own, so that it fails no call: a gateway may pass on llama-server's replies and hide this path. */
  async function readProperties(): Promise<unknown> {
    const url = `${address.replace(/\/v1$/, "")}/props`;
    const found = await server
      .attempt(AbortSignal.timeout(PROPERTIES_TIMEOUT_MS), (_, fetchJson) => fetchJson(url, { headers }))
      .catch(() => undefined);
    isParallel = severalSlots.safeParse(found).success;
    return found;
  }

  /** llama-server drops the tools without a word if the model's chat template has no place for them. */
  function checkTemplate(found: unknown): void {
    if (lacksTools.safeParse(found).success)
      refuse(
        `The model at ${address} cannot call tools, since its chat template never shows them. ` +
          "Choose a model that is trained for tools, or remove `tools`.",
      );
  }

  const provider = providerOn(server, {
    codecFor: () => codec,
    async send(body, _fetch, _request, fetchJson) {
      const response = await fetchJson(`${address}/chat/completions`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      // Only llama-server adds `timings`.
      if (!("timings" in response)) return response;
      properties ??= readProperties();
      if (body.tools) checkTemplate(await properties);
      return response;
    },
    async describe(name, _fetch, _model, fetchJson) {
      const served = modelList.parse(await fetchJson(`${address}/models`, { headers })).data.map(({ id }) => id);
      if (served.includes(name)) return `serves ${name}`;
      // A server with one model commonly answers to any name.
      if (served.length === 1) return `serves only ${served[0]}, which may answer in place of ${name}`;
      return refuse(`${address} does not serve "${name}". ${suggest(name, served)}`);
    },
  });
  return { ...provider, isParallel: () => isParallel };
}
