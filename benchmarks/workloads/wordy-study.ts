// Runs a scenario with a provider of wordy replies at hand. Usage: wordy-study.js SCENARIO OPTIONS_AS_JSON
import { readFileSync } from "node:fs";
import { defineProvider, Random, run } from "delibera";

const WORDS = ["statements.csv", "symptoms.jsonl"].flatMap(
  (name) => readFileSync(new URL(`../../scenarios/items/${name}`, import.meta.url), "utf8").match(/\p{L}+/gu) ?? [],
);

type Field = { type: string; enum?: unknown[]; maxLength?: number };

/** The simulated provider's one sentence would compress to nothing. These replies fill their limit with random words. */
const wordy = defineProvider({
  name: "wordy",
  description: "Random answers with long explanations",
  create: () => ({
    async complete({ model, seed, messages, schema }) {
      const random = new Random(seed, model, JSON.stringify(messages));
      const anyOf = <T>(values: T[]): T => values[Math.floor(random.uniform() * values.length)];
      const prose = (length = 1200): string => Array.from({ length: length / 10 }, () => anyOf(WORDS)).join(" ");
      const fill = (field: Field): unknown =>
        field.type === "boolean" || (field.enum ? anyOf(field.enum) : prose(field.maxLength));
      const fields = Object.entries((schema?.properties ?? {}) as Record<string, Field>);
      const text = schema
        ? JSON.stringify(Object.fromEntries(fields.map(([name, field]) => [name, fill(field)])))
        : prose();
      return { ending: "complete", text, model, simulated: true };
    },
  }),
});

await run(process.argv[2], { ...JSON.parse(process.argv[3]), plugins: [wordy], report: false });
