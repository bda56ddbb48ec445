import { InputError, type PluginReference } from "@delibera/core";
import type { Scenario } from "@delibera/scenario";
import { formatCount } from "@delibera/stats";
import { z } from "zod";

const sizes = (least: number): z.ZodOptional<z.ZodArray<z.ZodInt>> => z.array(z.int().min(least)).min(1).optional();

export const sampleOptions = z.object({
  items: sizes(1),
  replicates: sizes(1),
  agents: sizes(2),
  rounds: sizes(1),
  /** Labels, choices or scored dimensions, as the task has it. */
  dimensions: sizes(1),
  task: z.enum(["top-k", "scores", "multiple-choice", "number"]).default("top-k"),
  /** An update rule that drives the agents in place of a simulated model, which allows far more of them. */
  rule: z.string().optional(),
});

export type SampleOptions = z.output<typeof sampleOptions>;
export type Size = Record<Exclude<keyof SampleOptions, "task" | "rule">, number>;

const USUAL: Size = { items: 10, replicates: 3, agents: 3, rounds: 5, dimensions: 10 };
const DEFAULT_ITEMS = [3, 10, 30];
const ARMS = { visible: {}, anonymous: { anonymize: { peer: "redact" } } };
const LIMITS = { "simulated calls": 1e6, deliberations: 1e6, values: 1e8 };

export const AXES = Object.keys(USUAL) as (keyof Size)[];

const runsIn = ({ items, replicates }: Size): number => Object.keys(ARMS).length * items * replicates;
const answersIn = (size: Size): number => runsIn(size) * size.agents * (size.rounds + 1);
export const valuesIn = (size: Size): number => answersIn(size) * size.dimensions;

function refuseTooLarge(size: Size, rule?: string): void {
  const counts = { "simulated calls": rule ? 0 : answersIn(size), deliberations: runsIn(size), values: valuesIn(size) };
  for (const name of Object.keys(LIMITS) as (keyof typeof LIMITS)[]) {
    if (counts[name] <= LIMITS[name]) continue;
    const [count, limit] = [counts[name], LIMITS[name]].map(formatCount);
    const advice = name === "simulated calls" ? " With --rule, such as --rule hidden-anchor, it needs none." : "";
    throw new InputError(`That sample would hold ${count} ${name}, and the limit is ${limit}.${advice}`);
  }
}

/** Every combination of the sizes given, smallest first along each axis. */
export function sizesOf(options: SampleOptions): Size[] {
  if (options.task === "number" && options.dimensions)
    throw new InputError("The task `number` has one dimension. Leave out --dimensions.");
  const given = AXES.some((axis) => options[axis]) ? options : { ...options, items: DEFAULT_ITEMS };
  let all = [{ ...USUAL, ...(options.task === "number" && { dimensions: 1 }) }];
  for (const axis of AXES) {
    const values = [...new Set(given[axis])].sort((a, b) => a - b);
    if (values.length > 0) all = all.flatMap((size) => values.map((value) => ({ ...size, [axis]: value })));
  }
  for (const size of all) refuseTooLarge(size, options.rule);
  return all;
}

/** A ring in two arms, with a supervisor and right answers, so that every kind of analyzer finds something to read. */
export function sizedScenario(size: Size, { task, rule }: SampleOptions): Partial<Scenario> {
  const labels = Array.from({ length: size.dimensions }, (_, index) => `label${index + 1}`);
  const tasks: Record<SampleOptions["task"], PluginReference> = {
    "top-k": { "top-k": { labels } },
    "multiple-choice": { "multiple-choice": { labels } },
    scores: { scores: { dimensions: labels } },
    number: { number: { min: 0, max: 100 } },
  };
  const isLabelled = "labels" in Object(Object.values(tasks[task])[0]);
  return {
    items: Array.from({ length: size.items }, (_, index) => ({
      id: `q${index + 1}`,
      text: `Sample question ${index + 1}`,
      ...(isLabelled && { gold: labels[index % labels.length] }),
    })),
    replicates: size.replicates,
    rounds: size.rounds,
    task: tasks[task],
    agents: { panel: { count: size.agents, ...(rule ? { rule } : { model: "simulated/sample" }) } },
    topology: "ring",
    supervisor: isLabelled ? "plurality" : "fixed-rounds",
    factors: { arm: ARMS },
    analyze: [],
  };
}
