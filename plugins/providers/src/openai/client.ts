import { OpenAI } from "openai";
import type { Endpoint } from "../http/endpoint.js";
import { CLIENT_SETTINGS } from "../http/stainless.js";

/** Every credential is given, because the SDK fills any gap from `process.env`. */
export function openaiClient({ address, key }: Endpoint, organization?: string, project?: string): OpenAI {
  return new OpenAI({
    ...CLIENT_SETTINGS,
    baseURL: address,
    apiKey: key ?? "unset",
    adminAPIKey: null,
    organization: organization ?? null,
    project: project ?? null,
  });
}
