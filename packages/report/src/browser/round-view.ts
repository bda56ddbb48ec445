import type { Intervention } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { distinct } from "../distinct.js";
import type { Arm } from "./arm.js";
import { paged } from "./controls.js";
import { decisionView } from "./decision-view.js";
import { assignmentView, interventionView, readingView } from "./private-view.js";
import { BEFORE } from "./turn-keys.js";
import { type Side, turnView } from "./turn-view.js";

const SPEAKERS_PER_PAGE = 40;

/** One part of each arm, side by side. An arm that has no such part leaves its side empty. */
export function sides(arms: Arm[], view: (arm: Arm, other?: Arm) => unknown): unknown {
  const views = arms.map((arm, index) => view(arm, arms[1 - index]));
  if (views.flat().every((part) => part === nothing)) return nothing;
  return html`<div class="sides">${arms.map(({ name }, index) => html`<div data-arm=${name}>${views[index]}</div>`)}</div>`;
}

function interventionsIn({ record, turns }: Arm, round: number): Intervention[] {
  return (record.interventions ?? []).filter(({ from, round: chosen = round }) => {
    const spoke = [...turns.values()].filter(({ agent }) => agent === from).map((turn) => turn.round ?? BEFORE);
    // An agent that follows a rule takes no turns, and has a message in every round.
    const isSent =
      spoke.length > 0 ? spoke.includes(round) : round >= 0 && round <= (record.rounds.at(-1)?.round ?? BEFORE);
    return chosen === round && isSent;
  });
}

/** A round's turns in the order taken. After a node's last turn come its probes, and what was done to its message. */
export function roundView(arms: Arm[], round: number, speaker?: string): TemplateResult {
  const turns = arms.flatMap((arm) => [...arm.turns].filter(([, turn]) => (turn.round ?? BEFORE) === round));
  const spoken = [...new Map(turns.map(([key, { agent }]) => [key, agent]))];
  const readingsIn = ({ record }: Arm) => record.readings?.filter((reading) => reading.round === round) ?? [];
  const mentioned = arms.flatMap((arm) => [
    ...(round === BEFORE ? Object.keys(arm.record.assignments ?? {}) : []),
    ...readingsIn(arm).map(({ agent }) => agent),
    ...interventionsIn(arm, round).map(({ from }) => from),
  ]);
  const silent = distinct(mentioned).filter((node) => !spoken.some(([, agent]) => agent === node));
  const rows = [...spoken, ...silent.map((node) => ["", node])];
  const first = rows.findIndex(([, node]) => node === speaker);
  const [shown, pager] = paged(`round ${round}`, rows, SPEAKERS_PER_PAGE, first);

  const sideOf = (key: string, arm?: Arm): Side | undefined => {
    const turn = arm?.turns.get(key);
    return arm && turn && { arm, turn };
  };
  const rowView = (row: string[]): unknown => {
    const [key, node] = row;
    const turnIn = (arm: Arm, other?: Arm): unknown => {
      const side = sideOf(key, arm);
      return side
        ? turnView(key, side, sideOf(key, other))
        : html`<div class="turn absent">${node} had no turn here.</div>`;
    };
    const afterwards = (arm: Arm): unknown => [
      round === BEFORE ? assignmentView(arm, node) : nothing,
      ...readingsIn(arm).flatMap((reading) => (reading.agent === node ? readingView(arm, reading) : [])),
      ...interventionsIn(arm, round).flatMap((one) => (one.from === node ? interventionView(one) : [])),
    ];
    const isLast = rows.findLast(([, other]) => other === node) === row;
    return [key ? sides(arms, turnIn) : nothing, isLast ? sides(arms, afterwards) : nothing];
  };
  const isPlayed = arms.some(({ record }) => round <= (record.rounds.at(-1)?.round ?? BEFORE));
  const heading =
    round === BEFORE
      ? "Before the first round"
      : isPlayed || spoken.length > 0
        ? `Round ${round}`
        : "After the last round";
  return html`<section data-place="round ${round}"><h4>${heading}</h4>
    ${shown.map(rowView)}${pager}${sides(arms, (arm, other) => decisionView(arm, round, other))}</section>`;
}
