import { choiceKey, InputError, type Item, LETTERS, messageOf, type ScenarioContext, suggest } from "@delibera/core";
import { remembered } from "@delibera/stats";
import { z } from "zod";

export const labelsOption = z
  .union([z.array(z.coerce.string()).min(2), z.string()])
  .optional()
  .describe(
    "A list, a file with one label per line, or `gold` for the items' own right answers. An item's `choices` win over it",
  );

/** A closed list of labels. Matching ignores letter case and spacing, and guesses nothing else. */
export class Labels {
  readonly #indices = new Map<string, number>();

  constructor(
    readonly names: string[],
    private readonly keyOf: (label: string) => string = choiceKey,
  ) {
    for (const [index, name] of names.entries()) {
      if (this.#indices.has(keyOf(name))) throw new InputError(`the label "${name}" is listed twice.`);
      this.#indices.set(keyOf(name), index);
    }
    if (names.length < 2)
      throw new InputError(
        `at least two labels are needed, and there ${names.length === 1 ? `is only "${names[0]}"` : "are none"}.`,
      );
  }

  find(label: string): number | undefined {
    return this.#indices.get(this.keyOf(label));
  }

  /** For a label that a user wrote. */
  require(label: string, subject: string, repair = ""): number {
    const index = this.find(label);
    if (index === undefined)
      throw new InputError(`${subject} "${label}" is not among the labels. ${suggest(label, this.names)}${repair}`);
    return index;
  }

  oneHot(index: number): Float64Array {
    const opinion = new Float64Array(this.names.length);
    opinion[index] = 1;
    return opinion;
  }
}

function goldLabels(items: readonly Item[]): Labels {
  const distinct = new Map(items.flatMap(({ gold }) => (gold === undefined ? [] : [[choiceKey(gold), gold] as const])));
  return new Labels([...distinct.keys()].sort().map((key) => distinct.get(key) as string));
}

function sharedLabels(option: z.output<typeof labelsOption>, { items, readList, notice }: ScenarioContext): Labels {
  if (option === undefined || option === "gold") return goldLabels(items);
  const listed = new Labels(Array.isArray(option) ? option : readList(option, "label"));
  const golds = items.flatMap(({ gold }) => gold ?? []);
  // One match means that the list was meant, and that the other answers are misspelt or missing from it.
  if (golds.length === 0 || golds.some((gold) => listed.find(gold) !== undefined)) return listed;
  const own = goldLabels(items);
  notice(
    `None of the items' right answers is on the scenario's list of labels, so their own ${own.names.length} are used instead.`,
  );
  return own;
}

/** From `choices` or `labels`, joined by `|` in a CSV file, or from the columns A, B, C and so on. */
function writtenChoices({ fields }: Item): string[] {
  const listed = fields.choices || fields.labels;
  if (listed) return typeof listed === "string" ? listed.split("|") : listed;
  const lettered: string[] = [];
  for (const column of LETTERS.toLowerCase()) {
    if (fields[column] === undefined) break;
    lettered.push(String(fields[column]));
  }
  return lettered.length < 2 ? [] : lettered;
}

export const hasOwnChoices = (item: Item): boolean => writtenChoices(item).some((choice) => choice.trim());

function ownChoices(item: Item): string[] {
  const choices = writtenChoices(item).map((choice) => choice.trim());
  const filled = choices.slice(0, choices.findLastIndex(Boolean) + 1);
  if (filled.includes("")) throw new InputError(`choice ${filled.indexOf("") + 1} is empty.`);
  return filled;
}

function ownLabels(item: Item): Labels | undefined {
  try {
    const choices = ownChoices(item);
    if (choices.length === 0) return undefined;
    if (choices.length === 1) throw new InputError(`"${choices[0]}" is its only choice. Put | between the choices.`);
    // Choices such as the genotypes AA, Aa and aa differ in letter case alone.
    const caseMatters = new Set(choices.map(choiceKey)).size < choices.length;
    return new Labels(choices, caseMatters ? (label) => label.trim() : choiceKey);
  } catch (error) {
    throw new InputError(`item "${item.id}": ${messageOf(error)}`);
  }
}

/** Every condition asks every item, and so does every replicate. */
const labelsByItem = new WeakMap<Item, Labels | undefined>();

export interface LabelSource {
  labelsOf(item: Item): Labels;
  /** The index of the item's right answer, given as a label's text. */
  goldOf(item: Item): number | undefined;
}

export function labelSource(option: z.output<typeof labelsOption>, context: ScenarioContext): LabelSource {
  let shared: Labels | undefined;
  const labelsOf = (item: Item): Labels => {
    const own = remembered(labelsByItem, item, () => ownLabels(item));
    if (own) return own;
    shared ??= sharedLabels(option, context);
    return shared;
  };
  // Files are read now, so that they join the study's fingerprint.
  if (!context.items.every(hasOwnChoices)) shared = sharedLabels(option, context);
  return {
    labelsOf,
    goldOf(item) {
      if (item.gold === undefined) return undefined;
      const labels = labelsOf(item);
      const repair = labels === shared ? " To take the labels from the items, set the task's `labels` to `gold`." : "";
      return labels.require(item.gold, `item "${item.id}": the right answer`, repair);
    },
  };
}
