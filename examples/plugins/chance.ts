import { defineProvider, ProviderError, Random } from "delibera";

type Field = { type?: string; enum?: unknown[]; minimum?: number; maximum?: number; properties?: object };

function guess({ type, enum: choices, minimum, maximum, properties }: Field, random: Random): unknown {
  if (choices) return random.pick(choices);
  if (properties) return Object.fromEntries(Object.entries(properties).map(([key, one]) => [key, guess(one, random)]));
  if (type === "string") return "A guess.";
  if (type === "boolean") return random.uniform() < 0.5;
  if (minimum === undefined || maximum === undefined)
    throw new ProviderError("request", "A guess needs a task with choices, or with `min` and `max`.");
  if (type === "integer") return minimum + random.integer(maximum - minimum + 1);
  return minimum + random.uniform() * (maximum - minimum);
}

export default defineProvider({
  name: "chance",
  description: "Gives a valid answer at random and never reads the prompt: the floor for any measure of influence",
  create: () => ({
    async complete({ schema = { type: "string" }, seed }, signal) {
      signal.throwIfAborted();
      const text = JSON.stringify(guess(schema, new Random("chance", seed)));
      return { ending: "complete", text, model: "chance", simulated: true, cost: 0 };
    },
  }),
});
