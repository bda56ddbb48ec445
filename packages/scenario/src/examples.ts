import {
  type Briefing,
  checkTemplate,
  fillTemplate,
  type GroupSpec,
  InputError,
  type Item,
  itemVariables,
  itemView,
  LETTERS,
  type Question,
  type Task,
} from "@delibera/core";
import { groupBy } from "@delibera/stats";
import type { ConditionContext } from "./condition-context.js";
import { fieldsIn } from "./named-fields.js";
import { digestOf } from "./scenario-files.js";
import { examplesSchema, type GroupSettings } from "./schema.js";
import { loadTemplate } from "./templates.js";

/** The columns in which benchmarks keep a worked solution. GSM8K's is `answer`, ahead of the number. */
const WORKING = ["solution", "rationale", "explanation", "reasoning", "answer"];

function usualForm(example: Item, { kind, dimensions, gold }: Question): string {
  const { text, fields } = example;
  const answer = gold === undefined ? (example.gold as string) : dimensions[gold];
  const choices = kind === "choice" ? dimensions.map((choice, index) => `${LETTERS[index] ?? ""}. ${choice}`) : [];
  const working = WORKING.map((name) => fields[name]).find(
    (cell) => typeof cell === "string" && cell.includes(" ") && cell !== answer,
  );
  const solution = String(working ?? "").replace(/\n####.*$/, "");
  return [text, ...choices, solution, `Answer: ${answer}`].filter(Boolean).join("\n");
}

/** The flags that a message suggests are for the study's items. Examples take keys of the same names. */
function withoutFlags(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(
    error.message
      .replace(/--set items\.(\w+)=(\S*[^\s.,])/g, "`$1: $2` to `examples`")
      .replace(
        /--column (?:["']([^"']+)["']|(\S*[^\s.,]))/g,
        (_, quoted, bare) => `\`columns: { ${(quoted ?? bare).replace(/=/g, ": ")} }\``,
      ),
  );
}

const wordsOf = ({ text }: Item): string => text.toLowerCase().replace(/\s+/g, " ").trim();

/** An example with the very text of the item is passed over, since it would give the answer away. */
export async function loadExamples(
  written: GroupSettings["examples"],
  task: Task,
  context: ConditionContext,
): Promise<{ spec: GroupSpec["examples"]; choose: Briefing["examples"] } | undefined> {
  const settings = typeof written === "string" ? examplesSchema.parse({ file: written }) : written;
  if (!settings || settings.count === 0) return undefined;
  const { file, count, order, columns, from, maxLeftOut } = settings;
  const match = settings.match?.toLowerCase();
  const use = {
    ...context.itemUse,
    named: new Set(settings.template ? fieldsIn(settings.template) : WORKING),
    seed: context.settings.seed,
  };
  const { all } = await context.files.items(file, { columns, from, maxLeftOut }, use).catch(withoutFlags);
  const known = itemVariables(all);
  const template = settings.template && loadTemplate(settings.template, known, context.files);
  if (match) for (const names of [known, context.variables.of("item")]) checkTemplate(`{{item.${match}}}`, names);
  const examples = all
    .filter(({ gold }) => template || gold !== undefined)
    .map((example) => ({
      words: wordsOf(example),
      kind: match && itemView(example)[match],
      text: template ? fillTemplate(template, { item: itemView(example) }) : usualForm(example, task.ask(example)),
    }));
  const byKind = groupBy(examples, ({ kind }) => kind);
  return {
    spec: { digest: digestOf(examples), count, order, match },
    choose(item, random) {
      const words = wordsOf(item);
      const usable = (byKind.get(match && itemView(item)[match]) ?? []).filter((one) => one.words !== words);
      if (usable.length < count) {
        const which = match ? ` with the ${match} of item "${item.id}"` : ` other than item "${item.id}"`;
        throw new InputError(`${file} has ${usable.length} answered examples${which}, and \`count\` is ${count}.`);
      }
      const chosen = new Set(order === "first" ? usable.slice(0, count) : []);
      while (chosen.size < count) chosen.add(usable[random.integer(usable.length)]);
      return Array.from(chosen, ({ text }) => text);
    },
  };
}
