import OpenAI from "openai";
import { bodyFor, job, runRings } from "./ring.mjs";

const client = new OpenAI({ baseURL: job.url, apiKey: "none" });
await runRings(async (prompt) => {
  const { choices } = await client.chat.completions.create(bodyFor(prompt));
  return JSON.parse(choices[0].message.content);
});
