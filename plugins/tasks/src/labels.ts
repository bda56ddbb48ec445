import { InputError, type Item, type ScenarioContext, suggest } from "@delibera/core";
import { z } from "zod";

export const labelsOption = z
  .union([z.array(z.coerce.string()).min(2), z.string()])
  .optional()
  .describe(
    "A list, a file with one label per line, or `gold` for the items' own right answers. An item's `choices` win over it",
  );

const normal = (label: string): string =>
  label
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, " ");

/** A closed list of labels. Matching ignores letter case and spacing, and guesses nothing else. */
export class Labels {
  readonly #indices = new Map<string, number>();

  constructor(readonly names: string[]) {
    for (const [index, name] of names.entries()) {
      if (this.#indices.has(normal(name))) throw new InputError(`the label "${name}" is listed twice.`);
      this.#indices.set(normal(name), index);
    }
    if (names.length < 2)
      throw new InputError(
        `at least two labels are needed, and there ${names.length === 1 ? `is only "${names[0]}"` : "are none"}.`,
      );
  }

  find(label: string): number | undefined {
    return this.#indices.get(normal(label));
  }

  /** For a label that a user wrote. */
  require(label: string, subject: string, repair = ""): number {
    const index = this.find(label);
    if (index === undefined)
      throw new InputError(`${subject} "${label}" is not among the labels. ${suggest(label, this.names)}${repair}`);
    return index;
  }

  oneHot(index: number): Float64Array {
    return Float64Array.from(this.names, (_, other) => Number(other === index));
  }
}

function goldLabels(items: readonly Item[]): Labels {
  const distinct = new Map(items.flatMap(({ gold }) => (gold === undefined ? [] : [[normal(gold), gold] as const])));
  return new Labels([...distinct.keys()].sort().map((key) => distinct.get(key) as string));
}

function sharedLabels(option: z.output<typeof labelsOption>, { items, readText, notice }: ScenarioContext): Labels {
  if (option === undefined || option === "gold") return goldLabels(items);
  const listed = new Labels(
    Array.isArray(option)
      ? option
      : readText(option)
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
  );
  const golds = items.flatMap(({ gold }) => gold ?? []);
  // One match means that the list was meant, and that the other answers are misspelt or missing from it.
  if (golds.length === 0 || golds.some((gold) => listed.find(gold) !== undefined)) return listed;
  const own = goldLabels(items);
  notice(
    `None of the items' right answers is on the scenario's list of labels, so their own ${own.names.length} are used instead.`,
  );
  return own;
}

/** Gives each item its labels, and the index of its right answer among them. */
export function labelSource(
  option: z.output<typeof labelsOption>,
  context: ScenarioContext,
): (item: Item) => { labels: Labels; gold?: number } {
  let shared: Labels | undefined;
  const labelsOf = ({ fields }: Item): Labels => {
    const choices = fields.choices || fields.labels;
    if (choices)
      return new Labels((Array.isArray(choices) ? choices : choices.split("|")).map((choice) => choice.trim()));
    shared ??= sharedLabels(option, context);
    return shared;
  };
  // Files are read now, so that they join the study's fingerprint.
  for (const item of context.items) labelsOf(item);
  return (item) => {
    const labels = labelsOf(item);
    const repair = labels === shared ? " To take the labels from the items, set the task's `labels` to `gold`." : "";
    return {
      labels,
      gold:
        item.gold === undefined ? undefined : labels.require(item.gold, `item "${item.id}": the right answer`, repair),
    };
  };
}
