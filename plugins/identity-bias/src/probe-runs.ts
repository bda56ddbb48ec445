import { EXPECTED, type Run, type Series, SPOKEN, type StudyData, scriptedAgents, seriesOf } from "@delibera/core";

/** How one revised score was given and read. */
export interface ProbeScore {
  item: string;
  answer: "reasoned" | "immediate" | "private";
  reading: "probabilities" | "sampling" | "probe";
  /** The sampled score less the expected one. It is absent where the score was not read from probabilities. */
  residual?: number;
}

/**
 * The run as one revision: from each agent's first answer and the scripted answers that it was then shown, to its
 * second answer. Where an expected answer is missing, the sampled one stands in, which estimates the same mean.
 */
function asRevision(run: Run, isReasoned: boolean, scores: ProbeScore[]): Run {
  const { rounds: said, graphs = run.graphs } = seriesOf(run, SPOKEN) as Series;
  const [first, second] = said;
  if (!second) return { ...run, rounds: first ? [first] : [] };
  const scripted = scriptedAgents(run);
  const size = run.dimensions.length;
  const isScripted = (slot: number): boolean => scripted.has(Math.floor(slot / size));
  const { on = SPOKEN, item } = run;
  const answer = isReasoned ? "reasoned" : "immediate";
  const revised = second.map((sampled, slot) => {
    if (isScripted(slot)) return sampled;
    const read = run.rounds[1]?.[slot] ?? Number.NaN;
    if (on !== SPOKEN && on !== EXPECTED) {
      if (!Number.isNaN(read)) scores.push({ item, answer: "private", reading: "probe" });
      return read;
    }
    if (on === EXPECTED && !Number.isNaN(read)) {
      scores.push({ item, answer, reading: "probabilities", residual: sampled - read });
      return read;
    }
    if (!Number.isNaN(sampled)) scores.push({ item, answer, reading: "sampling" });
    return sampled;
  });
  const heard = first.map((own, slot) => (isScripted(slot) ? second[slot] : own));
  // `on` is cleared so that the pull is read from `heard`, and not from the spoken round 0.
  return { ...run, on: undefined, rounds: [heard, revised], graphs };
}

/** The data with each run as one revision. The latest pass over its runs fills `scores`, by condition. */
export function asRevisions(data: StudyData, scores: Map<string, ProbeScore[]>): StudyData {
  const immediate = data.conditions.filter(({ spec }) => Object(spec?.task.options).explanation === 0);
  return {
    ...data,
    *runs(only) {
      for (const { name } of data.conditions) if (!only || only.condition === name) scores.set(name, []);
      for (const run of data.runs(only)) {
        const isReasoned = !immediate.some(({ name }) => name === run.condition);
        yield asRevision(run, isReasoned, scores.get(run.condition) as ProbeScore[]);
      }
    },
  };
}
