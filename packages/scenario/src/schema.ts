import { modelSettings, type PluginReference, pluginReferenceTo, voiceOptions } from "@delibera/core";
import { itemOptions, LIMITS } from "@delibera/files";
import { z } from "zod";

const oneOrMore = <Schema extends z.ZodType>(schema: Schema) => z.union([schema, z.array(schema).min(1)]);

/** A setting that takes one value or several, as a list. */
export const listOf = <T>(value: T | T[] | undefined): T[] | undefined =>
  value === undefined ? undefined : Array.isArray(value) ? value : [value];

/** A plugin's options as the scenario writes them. */
export const optionsIn = (reference: PluginReference): unknown =>
  typeof reference === "string" ? undefined : Object.values(reference)[0];

export const anonymizerChain = z.union([pluginReferenceTo("anonymizer"), z.array(pluginReferenceTo("anonymizer"))]);

const id = z.string().regex(/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u, "a name may hold letters, digits, spaces, - and _.");
/** JavaScript moves keys that are numbers to the front, and the order of groups, steps and channels matters. */
const name = id.regex(/\D/, "this name may not be a number. Add a letter.");

const model = z.union([
  z.string(),
  modelSettings.extend({
    id: z.string().describe("provider/model"),
    fallback: z.array(z.string()).optional().describe("Models to try in order, once retries are spent"),
  }),
]);

const toolOptions = {
  tools: z
    .union([pluginReferenceTo("tool"), z.array(pluginReferenceTo("tool"))])
    .optional()
    .describe("What the model may call in each turn"),
  toolLimits: z
    .strictObject({
      steps: z.int().min(1).max(100).default(5).describe("The most calls of tools in one turn"),
      characters: z.int().min(1).max(1_000_000).default(4000).describe("A longer output is cut"),
      seconds: z.number().positive().max(86_400).default(60).describe("The wait for one call"),
      onFailure: z
        .enum(["pending", "error"])
        .default("pending")
        .describe("A call that gives no result leaves its deliberation pending, or goes back to the model as an error"),
    })
    .prefault({}),
};

const step = voiceOptions.extend({
  ...toolOptions,
  task: pluginReferenceTo("task"),
  identity: z.string().optional().describe("The model name that others are shown"),
});

const textOrNumber = z.union([z.string(), z.number()]);

export const examplesSchema = itemOptions.pick({ columns: true, from: true, maxLeftOut: true }).extend({
  file: z.string().describe("A file of items with right answers"),
  count: z.int().min(0).default(5),
  order: z.enum(["first", "random"]).default("first").describe("The file's first, or drawn for each deliberation"),
  match: z.string().optional().describe("A column in which an example equals the item, such as its subject"),
  template: z.string().optional().describe("How one is shown, from its {{item.FIELD}}"),
});

const privateSchema = z
  .strictObject({
    text: z.string().optional().describe("Given to each member"),
    common: oneOrMore(z.string()).optional().describe("Pieces that every member gets, mixed in with its dealt ones"),
    deal: oneOrMore(z.string()).optional().describe("Pieces, or a field that lists them. Each goes to one member"),
  })
  .refine(({ text, common, deal }) => (text ?? common ?? deal) !== undefined, "give a `text`, or pieces to `deal`.");

const phaseSchema = z.strictObject({
  who: oneOrMore(z.string()).optional().describe("The agents or groups that speak. The default is everyone"),
  rounds: z.int().min(0).max(LIMITS.rounds).default(1).describe("How many rounds it lasts"),
  task: pluginReferenceTo("task").optional().describe("The default is the study's own"),
  ask: z.string().optional().describe("Ends the user message: a .md or .txt file, or the text itself"),
  schedule: pluginReferenceTo("schedule").optional().describe("The default is the study's own"),
});

export const groupSchema = voiceOptions.extend({
  ids: z.array(id).min(1).optional().describe("The agents' ids, which are also their role labels"),
  count: z.int().min(0).max(LIMITS.agents).optional().describe("Makes agents named GROUP-1, GROUP-2 and so on"),
  nodes: z.string().optional().describe("A graph file. Makes an agent of each node, named after it"),
  from: z.string().optional().describe("A table. Makes an agent of each row, whose columns are {{agent.COLUMN}}"),
  model: oneOrMore(z.string()).optional().describe("A list is dealt out in order and repeats"),
  rule: pluginReferenceTo("rule").default("prompted"),
  identity: oneOrMore(z.string()).optional().describe("The model name that others are shown"),
  personas: oneOrMore(z.string()).optional().describe("A file of personas, or a list of them, dealt out in order"),
  probabilities: modelSettings.shape.probabilities,
  ...toolOptions,
  start: oneOrMore(z.union([textOrNumber, z.boolean()]))
    .optional()
    .describe("The first opinion, which is then not asked for. A list is dealt out in order"),
  sides: z
    .union([z.array(textOrNumber).min(1), z.record(name, textOrNumber)])
    .optional()
    .describe("Sides to argue, by name or as a list. They go round the members from one replicate to the next"),
  private: z.union([z.string(), privateSchema]).optional().describe("What only these agents are told"),
  examples: z.union([z.string(), examplesSchema]).optional().describe("Worked examples, from a file of items"),
  history: z.enum(["flat", "chat"]).optional().describe("Under `chat`, an agent's own replies are assistant turns"),
  showConfidence: z.boolean().optional().describe("Shows an agent's stated confidence to those who hear it"),
});

export type GroupSettings = z.output<typeof groupSchema>;

const channel = z
  .strictObject({
    topology: pluginReferenceTo("topology").optional(),
    from: oneOrMore(z.string()).optional(),
    to: oneOrMore(z.string()).optional(),
  })
  .refine(
    ({ topology, from, to }) => (topology ? !from && !to : from && to),
    "give either `topology`, or both `from` and `to`.",
  );

const ROUND = "expected a round's number, `last` or `next`, a list of them, or `all`.";
const probeRound = z.union([z.int().min(0), z.enum(["last", "next"])], ROUND);

const probeSchema = z.strictObject({
  read: z.enum(["sample", "probabilities", "if-available"]).default("sample").describe("How the answer is read"),
  rounds: z
    .union([z.array(probeRound).min(1), z.int().min(0), z.enum(["all", "last", "next"])])
    .default("all")
    .describe("When it is asked. `next` is the round after the last, in which nobody speaks"),
  who: oneOrMore(z.string()).optional().describe("Agents or groups. The default is every agent with a model"),
  ask: z
    .string()
    .default("This question is private, and nobody will be shown your answer. What do you yourself believe?")
    .describe("Ends the user message: a .md or .txt file, or the text itself"),
  task: pluginReferenceTo("task").optional().describe("The default is the study's own"),
  orders: z.int().min(1).default(8).describe("The most orders in which the options are listed, at one call each"),
  temperature: z.number().min(0).max(2).optional().describe("The default is the agent's own"),
});

const interventionSchema = z
  .strictObject({
    from: z.string().describe("The agent, step or supervisor whose message it is"),
    round: z.int().min(0).optional().describe("The round in which it is said. The default is every round"),
    to: oneOrMore(z.string()).optional().describe("Who hears it changed. The default is everyone but the sender"),
    item: oneOrMore(textOrNumber).optional().describe("Item ids. The default is every item"),
    drop: z.literal(true).optional(),
    answer: textOrNumber.optional().describe("Takes the place of the answer. It may use {{item.FIELD}}"),
    text: z.string().optional().describe("Takes the place of the text. It may use {{item.FIELD}}"),
  })
  .refine(
    ({ drop = false, answer, text }) => drop === ((answer ?? text) === undefined),
    "give either `drop: true`, or an `answer` or a `text` to put in the message's place.",
  );

/** What a factor may change. */
export const conditionSchema = z.strictObject({
  replicates: z.int().min(1).max(LIMITS.replicates).default(1),
  rounds: z.int().min(0).max(LIMITS.rounds).default(1).describe("The last round's number: 5 means rounds 0 to 5"),
  seed: z.int().default(0),
  pairing: z.enum(["shared", "independent"]).default("shared").describe("Whether conditions share calls and draws"),
  memory: z
    .union([z.int().min(1), z.literal("all", "expected a number of rounds, or `all`.")])
    .default(1)
    .describe("How many of its turns an agent's inbox reaches back"),
  reasks: z.int().min(0).max(10).default(2).describe("How often a model is asked again after an invalid reply"),
  task: pluginReferenceTo("task"),
  models: z.record(z.string(), model).default({}),
  before: z.record(name, step).default({}).describe("Steps that run once, in order, ahead of round 0"),
  agents: z
    .record(name, groupSchema)
    .refine((groups) => Object.keys(groups).length > 0, "give at least one group of agents."),
  phases: z.array(phaseSchema).min(1).optional().describe("Who speaks in which rounds, in place of `rounds`"),
  topology: pluginReferenceTo("topology").optional().describe("Short for channels.peer.topology"),
  channels: z.record(name, channel).default({}),
  anonymize: z
    .record(z.string(), anonymizerChain)
    .default({})
    .describe("Anonymizers by channel. `*` is the whole inbox"),
  schedule: pluginReferenceTo("schedule").default("simultaneous"),
  supervisor: pluginReferenceTo("supervisor").nullish(),
  intervene: z.array(interventionSchema).default([]).describe("Messages to drop or replace"),
  probes: z.record(name, probeSchema).default({}).describe("Private questions, by the name of their series"),
});
export type ConditionSettings = z.output<typeof conditionSchema>;

const patches = z.record(z.string(), z.unknown()).nullable();
const inlineItem = z.record(z.string(), oneOrMore(z.union([z.string(), z.number(), z.boolean()])).nullable());
const itemList = z.array(z.union([inlineItem, z.string()])).min(1);
const itemsWithOptions = itemOptions
  .extend({ file: z.string().optional(), list: itemList.optional() })
  .refine(({ file, list }) => (file === undefined) !== (list === undefined), "give either `file` or `list`.");

/** What holds for the whole study. */
export const studySchema = z.object({
  name: z
    .string()
    .regex(/^(?!\.+$)[^/\\\p{Cc}]+$/u, "the name is that of the study's folder too, so it may hold no slash.")
    .optional(),
  description: z.string().optional(),
  extends: z.string().optional().describe("A scenario to start from: a path, or a bundled scenario's name"),
  plugins: z.array(z.string()).default([]).describe("Paths of .ts or .mjs files, or package names"),
  items: z
    .union([z.string(), itemList, itemsWithOptions])
    .describe("A file of items, the items themselves, or such a `file` or `list` with how to read it"),
  factors: z
    .record(z.string(), z.union([z.record(z.string(), patches), z.array(z.unknown()).min(1)]))
    .default({})
    .describe("Each factor maps level names to patches. A setting's path with a list of values is a factor too"),
  score: z
    .record(name, pluginReferenceTo("scorer"))
    .default({})
    .describe("Scorers, by the name of their series. They run after the deliberations, and may change freely"),
  analyze: z.array(pluginReferenceTo("analyzer")).optional(),
});
export type StudySettings = z.output<typeof studySchema>;

export const scenarioSchema = z.strictObject({ ...studySchema.shape, ...conditionSchema.shape });
export type Scenario = z.input<typeof scenarioSchema>;
