// What the JavaScript peers share: the job, its prompts, and a plain loop over its runs.
import { readFileSync } from "node:fs";
import pLimit from "p-limit";

export const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
export const limit = pLimit(job.inFlight);

export const { schema, system } = job;
const responseFormat = { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };

/** `answers` are those of the round before, if there was one. */
export function promptFor(text, answers, agent) {
  if (!answers) return text;
  const [own, heard] = [answers[agent], answers.at(agent - 1)].map((answer) => JSON.stringify(answer));
  return text + job.revision.replace("OWN", own).replace("HEARD", heard);
}

export const messagesFor = (prompt) => [
  { role: "system", content: system },
  { role: "user", content: prompt },
];

export const bodyFor = (prompt) => ({
  model: "mock",
  messages: messagesFor(prompt),
  temperature: 0.7,
  response_format: responseFormat,
});

/** Runs every case at once under the cap. `ask` turns a prompt into a parsed answer. Nothing is stored. */
export function runRings(ask) {
  return Promise.all(
    job.cases.map(async (text) => {
      const rounds = [];
      for (let round = 0; round <= job.rounds; round++) {
        const speak = (_, agent) => limit(() => ask(promptFor(text, rounds.at(-1), agent)));
        rounds.push(await Promise.all(Array.from({ length: job.agents }, speak)));
      }
      return rounds;
    }),
  );
}
