import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, jsonSchema, Output } from "ai";
import { job, runRings, schema, system } from "./ring.mjs";

const model = createOpenAICompatible({ name: "local", baseURL: job.url, supportsStructuredOutputs: true })("mock");
const output = Output.object({ schema: jsonSchema(schema) });
await runRings(async (prompt) => (await generateText({ model, system, prompt, output, temperature: 0.7 })).output);
