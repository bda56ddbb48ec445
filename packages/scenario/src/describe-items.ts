import { basename } from "node:path";
import type { Item, Protocol, Question } from "@delibera/core";
import { flag } from "@delibera/files";
import { counted } from "@delibera/stats";
import type { LoadedItems } from "./load-items.js";
import { fieldsIn } from "./named-fields.js";

const MOST_CHOICES = 10;

/** On one line. A long text keeps its end too, where a passage's question is. */
function brief(text: string, length: number): string {
  const line = text.replace(/\s*\n\s*/g, " / ");
  return line.length <= length ? line : `${line.slice(0, length / 2)} … ${line.slice(-length / 2)}`;
}

/** Whether some agent or step is shown a field, by its template or by its task's instructions. */
function shownTest(protocols: Protocol[], item: Item): (field: string) => boolean {
  const templates = new Set<string>();
  for (const { agents, before, phases = [], briefings = [] } of protocols) {
    for (const { voice, persona = "" } of agents)
      if (voice) templates.add(voice.prompt).add(voice.template).add(persona);
    for (const { ask } of phases) if (ask) templates.add(ask);
    for (const { sides = {}, text = "", common = [], deal = [] } of briefings)
      for (const template of [...Object.values(sides), text, ...common, ...deal]) templates.add(template);
    for (const { agent } of before) templates.add(agent.voice.prompt).add(agent.voice.template);
  }
  // Where rules alone run, there is no prompt to lack anything.
  if (templates.size === 0) return () => true;
  const named = new Set([...templates].flatMap(fieldsIn));
  const tasks = new Set(protocols.flatMap(({ task, before }) => [task, ...before.map((step) => step.task)]));
  const instructions = [...tasks].map((task) => task.ask(item).instructions);
  return (field) => {
    const parts = [item.fields[field] ?? []].flat().flatMap((value) => value.split("|"));
    return (
      named.has(field) ||
      (parts.join("").length > 3 && instructions.some((text) => parts.every((part) => text.includes(part.trim()))))
    );
  };
}

function preview(loaded: LoadedItems, item: Item, question: Question, unshown: string[]): string {
  const { all, origins, path = "", expects } = loaded;
  const { dimensions, gold, goldValue } = question;
  const lines = [`Text (${origins.text}): ${brief(item.text, 400)}`];
  if (question.kind === "choice" || question.kind === "distribution") {
    const listed = dimensions.slice(0, MOST_CHOICES).map((choice) => brief(choice, 80));
    if (dimensions.length > MOST_CHOICES) listed.push(`and ${dimensions.length - MOST_CHOICES} more`);
    lines.push(`Choices (${origins.choices ?? "the task's labels"}): ${listed.join(" | ")}`);
  }
  const answer = gold === undefined ? (question.kind === "number" ? goldValue : item.gold) : dimensions[gold];
  if (origins.gold) lines.push(`Gold (${origins.gold}): ${brief(String(answer ?? "none"), 200)}`);
  else if (expects) lines.push("Gold: none, so no accuracy is measured. If a column holds it, add --column gold=NAME.");
  if (unshown.length > 0) lines.push(`Not shown to agents: ${brief(unshown.join(", "), 400)}`);
  const count = counted(all.length, "item");
  return [`Read ${count} from ${basename(path)}. The first to be asked is "${item.id}":`, ...lines].join("\n  ");
}

/** The notices that say how the items were read, and what no prompt shows. */
export function describeItems(loaded: LoadedItems, protocols: Protocol[]): string[] {
  const { chosen, origins, used, expects } = loaded;
  const [item] = chosen;
  const isShown = shownTest(protocols, item);
  const unshown = Object.keys(item.fields).filter(
    (name) => name !== "choices" && !used.includes(name) && !isShown(name),
  );
  const notices = [...loaded.notes];
  if (loaded.path) notices.unshift(preview(loaded, item, protocols[0].task.ask(item), unshown));
  else if (expects === "choices" && !origins.gold) notices.push("No item has a `gold`, so no accuracy is measured.");

  if (!isShown("text"))
    notices.push(`No agent is shown the items' text, from ${origins.text}. Add {{item.text}} if it should.`);
  for (const name of loaded.passages.filter((passage) => !isShown(passage))) {
    const fix = flag("--column", `text=${name}+${origins.text}`);
    notices.push(
      `No agent is shown the column ${name}, which looks like part of the question. To send it, add ${fix}.`,
    );
  }
  const options = loaded.options.filter((name) => !isShown(name));
  if (options.length > 0) {
    const fix = `use the task multiple-choice with ${flag("--column", `choices=${options.join("+")}`)}`;
    notices.push(`No agent is shown the options in ${options.join(", ")}. To offer them, ${fix}.`);
  }
  return notices;
}
