import {
  type Condition,
  checkSeries,
  InputError,
  type Item,
  nameOf,
  type PluginReference,
  type PluginRegistry,
  parseSettings,
  type Selection,
  type SettingPath,
  SPOKEN,
} from "@delibera/core";
import { isRecord } from "@delibera/files";
import { z } from "zod";
import { at } from "./at.js";
import { optionsIn } from "./schema.js";

type PlaceOf = (index: number) => SettingPath;

export const onOption = z.string().describe("The series to analyse. The default is `spoken`");

export interface ChosenAnalyzer extends Selection<"analyzer"> {
  /** The series that it reads. */
  on: string;
}

/** What the analyzers are to read. `on` is the series of those that name none. */
export interface Subject {
  conditions: readonly Condition[];
  items?: readonly Item[];
  series?: readonly string[];
  on?: string;
}

/** Takes `on` out of an analyzer's options, unless the plugin has an option of that name itself. */
function withoutSeries(reference: PluginReference, registry: PluginRegistry): [PluginReference, on?: string] {
  const name = nameOf(reference);
  const options = optionsIn(reference);
  const schema = registry.ofKind("analyzer").find((plugin) => plugin.name === name)?.options;
  if (!isRecord(options) || "on" in Object(Object(schema).shape)) return [reference];
  const { on, ...own } = options;
  return [{ [name]: own }, at([name, "on"], () => parseSettings(onOption.optional(), on))];
}

/** Refuses a wrong name, option or series. `placeOf` says where an entry is written. */
export function selectAnalyzers(
  references: readonly PluginReference[],
  registry: PluginRegistry,
  { series, on: usual = SPOKEN }: Subject,
  placeOf: PlaceOf = () => [],
): ChosenAnalyzer[] {
  const chosen: ChosenAnalyzer[] = [];
  for (const [index, written] of references.entries()) {
    at(placeOf(index), () => {
      const name = nameOf(written);
      const [reference, on = usual] = withoutSeries(written, registry);
      if (chosen.some((other) => other.plugin.name === name && other.on === on))
        throw new InputError(`the analyzer "${name}" is listed twice. Keep one.`);
      at([name, "on"], () => checkSeries(on, series));
      chosen.push({ ...registry.select("analyzer", reference), on });
    });
  }
  return chosen;
}

/** Scores that were paid for are reported, so a list that leaves one unread gains the analyzers of scores. */
export function withScoreReaders(
  written: PluginReference[],
  registry: PluginRegistry,
  scorers: readonly string[],
): PluginReference[] {
  const read = written.map((reference) => withoutSeries(reference, registry)[1]);
  if (written.length === 0 || scorers.every((name) => read.includes(name))) return written;
  const readers = registry.ofKind("analyzer").flatMap(({ name, traits }) => (traits?.readsScores ? name : []));
  return [...readers.filter((name) => !written.map(nameOf).includes(name)), ...written];
}

/** Refuses an analyzer that does not suit the study, before any call is paid for. */
export async function checkAnalyzers(
  references: readonly PluginReference[],
  registry: PluginRegistry,
  subject: Subject,
  placeOf: PlaceOf,
): Promise<void> {
  for (const [index, selection] of selectAnalyzers(references, registry, subject, placeOf).entries()) {
    const analyzer = await at(placeOf(index), () => registry.create(selection, undefined));
    at([...placeOf(index), selection.plugin.name], () => analyzer.check?.(subject.conditions, subject.items));
  }
}
