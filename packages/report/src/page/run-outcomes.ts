// What a reader may filter and order deliberations by.
import { type Run, scriptedAgents, type Verdict } from "@delibera/core";
import { mean } from "@delibera/stats";
import { judgeAnswer } from "../export/answers.js";
import type { Final } from "./payload.js";
import { shown } from "./run-record.js";

/** In a failed deliberation the last decision is that of an earlier round, which was not final. */
export function verdictOf({ status, decisions }: Run): Verdict | undefined {
  return status === "failed" ? undefined : decisions.at(-1)?.verdict;
}

/** As in the analyzers, scripted agents among prompted ones are part of the treatment, and are left out. */
function scoredAgents(run: Run): number[] {
  const scripted = scriptedAgents(run);
  return [...run.agents.keys()].filter((agent) => !scripted.has(agent));
}

const opinionOf = ({ dimensions: { length } }: Run, round: Float64Array, agent: number): Float64Array =>
  round.subarray(agent * length, (agent + 1) * length);

/** Whether some agent's last answer is less right than its first, and whether some agent's is more so. */
function flipsOf(run: Run): string[] {
  const { status, rounds, turns, agents } = run;
  if (status === "failed" || rounds.length < 2 || (run.gold ?? run.goldValue) === undefined) return [];
  const changes = scoredAgents(run).map((agent) => {
    const creditIn = (round?: Float64Array): number =>
      (round && judgeAnswer(run, opinionOf(run, round, agent)).correct) ?? Number.NaN;
    // An agent may first be asked in a later phase. One that failed when first asked has no first answer.
    const failed = turns.find((turn) => turn.outcome !== "valid" && turn.agent === agents[agent])?.round;
    const first = rounds.find((round, at) => at === failed || !Number.isNaN(creditIn(round)));
    return creditIn(rounds.at(-1)) - creditIn(first);
  });
  return [
    ...(changes.some((change) => change < 0) ? ["right to wrong"] : []),
    ...(changes.some((change) => change > 0) ? ["wrong to right"] : []),
  ];
}

export function outcomesOf(run: Run): string[] {
  const { status, rounds, decisions, turns, gold, dimensions } = run;
  const last = status === "failed" ? undefined : decisions.at(-1);
  const agreement = last?.agreed ? (decisions[0].agreed ? "agreed at once" : "agreed later") : "ended apart";
  const scripted = scriptedAgents(run);
  const hasMoved = rounds
    .slice(1)
    .some((opinions, before) =>
      opinions.some(
        (value, at) => Math.abs(value - rounds[before][at]) > 0 && !scripted.has(Math.floor(at / dimensions.length)),
      ),
    );
  const label = last?.verdict?.label;
  return [
    status,
    ...flipsOf(run),
    last?.agreed !== undefined && agreement,
    rounds.at(-2)?.some(Number.isFinite) && (hasMoved ? "moved" : "held still"),
    label !== undefined && gold !== undefined && (label === dimensions[gold] ? "right verdict" : "wrong verdict"),
    turns.some(({ steps }) => steps.some(({ kind }) => kind === "reask")) && "asked again",
  ].filter((outcome) => typeof outcome === "string");
}

export function finalOf(run: Run, scale: number): Final | null {
  const { status, rounds, dimensions, series = {} } = run;
  if (status === "failed" || rounds.length === 0) return null;
  const answers = scoredAgents(run)
    .map((agent) => opinionOf(run, rounds[rounds.length - 1], agent))
    .filter((opinion) => !opinion.some(Number.isNaN));
  const scores = Object.entries(series).flatMap(([name, { grades = [] }]) => {
    const value = mean(grades.flatMap((grade) => grade.value ?? []));
    return value === null ? [] : [[name, shown(value)]];
  });
  if (answers.length === 0 || dimensions.length + scores.length === 0) return null;
  const named = (values: (number | null)[]): Record<string, number> =>
    Object.fromEntries(values.flatMap((value, at) => (value ? [[dimensions[at], shown(value) ?? 0]] : [])));
  const { label, opinion } = verdictOf(run) ?? {};
  return {
    scale,
    answers: named(dimensions.map((_, at) => mean(answers.map((answer) => answer[at])))),
    verdict: label ?? (opinion && named(opinion)),
    scores: scores.length > 0 ? Object.fromEntries(scores) : undefined,
  };
}
