import { GoogleGenAI } from "@google/genai";
import type { Endpoint } from "../http/endpoint.js";
import type { Fetch } from "../http/server.js";

/** `vertexai` is given, because a variable in `process.env` would otherwise switch to another back end. */
export function googleClient({ address, key }: Endpoint, fetch?: Fetch): GoogleGenAI {
  return new GoogleGenAI({ vertexai: false, apiKey: key ?? "unset", httpOptions: { baseUrl: address, fetch } });
}
