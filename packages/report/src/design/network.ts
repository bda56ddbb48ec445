import {
  ALL_CHANNELS,
  type Condition,
  type Figure,
  MODERATOR,
  PEER,
  type Row,
  SUPERVISOR,
  voicesOf,
} from "@delibera/core";
import { remembered, sourcesOf } from "@delibera/stats";
import { distinct } from "../distinct.js";
import { shortened } from "../figures/style.js";
import { formatCount } from "../tables/format.js";
import { type Edge, type GraphLayout, layOutGraph, type Place } from "./layout.js";
import type { Survey } from "./survey.js";

type Example = NonNullable<ReturnType<Survey["examples"]["get"]>>;
type Parts = Record<"box" | "nodes" | "labels" | "edges", Row[]>;

const MOST_AGENTS = 40;
const MOST_LABELS = 10;
const MOST_CONDITIONS = 64;
/** Agents stand within a box. Steps stand above the box and the moderator and the supervisor below it. */
const BOX = { x: 2.3, y: 1.45 };
const OUTSIDE = 2.3;

const HIDDEN_WORDS: Record<string, string> = { identity: "names", role: "roles", self: "whose answer is whose" };

function channelLabel({ hides }: Condition, channel: string): Row {
  const hidden = distinct([...(hides[channel] ?? []), ...(hides[ALL_CHANNELS] ?? [])]);
  if (hidden.length === 0) return { channel, legend: channel, isAnonymized: false };
  const what = hidden.includes("message")
    ? "withheld"
    : `hides ${hidden.map((part) => HIDDEN_WORDS[part] ?? part).join(", ")}`;
  return { channel, legend: `${channel}: ${what}`, isAnonymized: true };
}

/** Where an agent stands in the box, and where its label does: outside a circle, and else above or below it. */
function spotOf({ shape, places }: GraphLayout, agent: number): { place: Place; label: Place; hasRoom: boolean } {
  const { x, y } = places[agent];
  if (places.length > MOST_LABELS) return { place: { x: x * 1.9, y: y * 1.1 + 0.12 }, label: { x, y }, hasRoom: false };
  if ((shape === "circle" || shape === "hub") && (x !== 0 || y !== 0))
    return { place: { x: x * 1.05, y: y * 0.82 }, label: { x: x * 1.75, y: y * 1.17 }, hasRoom: true };
  const isAbove = shape === "chain" ? places.filter((other) => other.x < x).length % 2 === 0 : y > 0 || shape === "hub";
  const place = { x: x * 1.75, y: y * 0.95 };
  return { place, label: { x: place.x, y: place.y + (isAbove ? 0.24 : -0.24) }, hasRoom: false };
}

function partsOf(
  condition: Condition,
  { agents, agentAttributes, graphs }: Example,
  layouts: Map<string, GraphLayout>,
): Parts {
  const { spec } = condition;
  const shown = agents.slice(0, MOST_AGENTS);
  const places = new Map<string, Place>();
  const labels: Row[] = [];
  const label = (place: Place, ...lines: (string | undefined)[]): void => {
    labels.push({ ...place, text: lines.flatMap((line) => (line ? shortened(line, 130) : [])).join("\n") });
  };
  const members = (names: readonly string[] = []): number[] =>
    [...shown.keys()].filter((agent) => names.includes(shown[agent]) || names.includes(agentAttributes.group?.[agent]));
  const heard = (agent: number): number[] => distinct(graphs.flatMap((graph) => [...sourcesOf(graph, agent)]));
  const peerEdges = shown.flatMap((_, agent) =>
    heard(agent).flatMap((source): Edge[] => (source < shown.length ? [[source, agent]] : [])),
  );
  const otherEdges = Object.entries(spec?.channels ?? {}).flatMap(([channel, { from, to }]) =>
    channel === PEER ? [] : members(from).flatMap((source) => members(to).map((target): Edge => [source, target])),
  );
  const graph = [...peerEdges, ...otherEdges];
  const layout = remembered(layouts, `${shown.length} ${graph}`, () => layOutGraph(shown.length, graph));
  for (const [index, agent] of shown.entries()) {
    const spot = spotOf(layout, index);
    places.set(agent, spot.place);
    if (shown.length <= MOST_LABELS)
      label(spot.label, agent, spot.hasRoom ? agentAttributes.model?.[index] : undefined);
  }
  if (shown.length > MOST_LABELS) {
    const part = shown.length < agents.length ? `the first ${shown.length} of ` : "";
    labels.push({ x: 0, y: -1.26, text: `${part}${formatCount(agents.length)} agents` });
  }
  const voices = spec ? voicesOf(spec) : [];
  const modelOf = (id: string): string | undefined => voices.find(({ node }) => node === id)?.model;
  const placeOutside = (ids: string[], side: 1 | -1): void => {
    for (const [index, id] of ids.entries()) {
      const x = ((index + 0.5) / ids.length - 0.5) * 2 * BOX.x;
      places.set(id, { x, y: side * OUTSIDE });
      label({ x, y: side * (OUTSIDE + 0.35) }, id, modelOf(id));
    }
    // Labels need room beyond their centres, and an empty text takes it.
    if (ids.length > 0) label({ x: 0, y: side * (OUTSIDE + 0.5) });
  };
  placeOutside(Object.keys(spec?.before ?? {}), 1);
  const isModerated = !agents.includes(MODERATOR) && !places.has(MODERATOR) && modelOf(MODERATOR);
  placeOutside([...(isModerated ? [MODERATOR] : []), ...(spec?.supervisor ? [SUPERVISOR] : [])], -1);

  const edges: Row[] = [];
  const connect = (channel: string, from?: Place, to?: Place): void => {
    if (from && to && from !== to) edges.push({ ...from, x2: to.x, y2: to.y, ...channelLabel(condition, channel) });
  };
  for (const [source, target] of peerEdges) connect(PEER, places.get(shown[source]), places.get(shown[target]));
  const nodesNamed = (names: string[]): string[] =>
    distinct([...names, ...members(names).map((agent) => shown[agent])]).filter((id) => places.has(id));
  const isEveryone = (ids: string[]): boolean => ids.length === shown.length && ids.every((id) => shown.includes(id));
  const onBox = ({ x, y }: Place, shift: number): Place => ({ x: x + shift, y: Math.sign(y) * (BOX.y - 0.1) });
  for (const [channel, ends] of Object.entries(spec?.channels ?? {})) {
    if (channel === PEER) continue;
    const [from, to] = [nodesNamed(ends.from ?? []), nodesNamed(ends.to ?? [])];
    const outsiders = (ids: string[]): Place[] | undefined =>
      ids.some((id) => shown.includes(id)) ? undefined : ids.flatMap((id) => places.get(id) ?? []);
    const [senders, recipients] = [outsiders(from), outsiders(to)];
    if (senders && isEveryone(to))
      for (const place of senders) connect(channel, place, onBox(place, Math.min(0, Math.sign(place.y)) / 4));
    else if (recipients && isEveryone(from))
      for (const place of recipients) connect(channel, onBox(place, 1 / 4), place);
    else for (const source of from) for (const target of to) connect(channel, places.get(source), places.get(target));
  }

  const box = [-1, 1].flatMap((side) => [-side, side].map((end) => ({ x: side * BOX.x, y: end * BOX.y })));
  return { box, nodes: [...places.values()], labels, edges };
}

/** Who hears whom in each condition, as a figure like any other. */
export function networkFigures(conditions: readonly Condition[], { examples }: Survey): Figure[] {
  // The conditions of a sweep often share one graph.
  const layouts = new Map<string, GraphLayout>();
  const drawn = conditions.slice(0, MOST_CONDITIONS).flatMap((condition) => {
    const example = examples.get(condition.name);
    return example ? [{ condition: condition.name, parts: partsOf(condition, example, layouts) }] : [];
  });
  if (drawn.length === 0) return [];
  // The figure opens on the first, which should not be a control in which nobody is heard.
  drawn.sort((a, b) => Number(a.parts.edges.length === 0) - Number(b.parts.edges.length === 0));
  const rows = (part: keyof Parts): Row[] =>
    drawn.flatMap(({ condition, parts }) => parts[part].map((row) => ({ condition, ...row })));
  const at = { x: "x", y: "y" };
  const edges = rows("edges");
  const channels = distinct([PEER, ...edges.map(({ channel }) => channel)]);
  const colors = Object.fromEntries(edges.map(({ legend, channel }) => [legend, channels.indexOf(channel)]));
  const arrows = { type: "arrow", data: edges, ...at, x2: "x2", y2: "y2", color: "legend", colors } as const;
  return [
    {
      name: "communication",
      title: "Who hears whom",
      caption:
        "An arrow runs from a speaker to a listener, in the colour of its channel, and is dashed where something is hidden on it. An arrow that ends on the box reaches every agent. Of the graphs among the agents, only the peer graph is drawn, as it stood in the first revision of one deliberation, or over all its rounds where phases or a moderator chose the speakers. Each agent also hears its own past.",
      diagram: true,
      pick: ["condition"],
      marks: [
        { type: "polygon", data: rows("box"), ...at },
        { ...arrows, where: { isAnonymized: false } },
        { ...arrows, where: { isAnonymized: true }, dashed: true },
        { type: "dot", data: rows("nodes"), ...at },
        { type: "text", data: rows("labels"), ...at, text: "text" },
      ],
    },
  ];
}
