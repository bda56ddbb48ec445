// The tables of docs/real-study.md, from the shipped recordings alone: `tsx scripts/real-study-tables.ts` prints them.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount, sum } from "@delibera/stats";
import { analyze, type Cell, type Row, type RunOptions, run } from "delibera";

type Tables = Record<string, Row[]>;

const MODELS = { SmolLM2: "smollm2:360m", Granite: "granite4:350m", OLMo: "olmo2:1b" };
const NAMES = Object.keys(MODELS) as (keyof typeof MODELS)[];
const TWO_ARMS = { "factors.arm": ["visible", "peer-anonymous"] };
const CONTRASTS = {
  peer: "Peers' names, `peer`",
  control: "Meaningless names, `control`",
  name: "Peers' names less meaningless ones, `name`",
  channel1: "Its own and the fact-checker's name, `channel1`",
  full: "All names, `full`",
  net: "Hearing the peers at all, `net`",
};

const example = (path: string): string => join(import.meta.dirname, "../examples", path);
const recording = (study: string, name: string): string =>
  example(`three-makers/${study}-${name.toLowerCase()}.delibera`);

const fixed = (value: Cell, digits = 2): string =>
  Number(value)
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
const count = (value: Cell): string => formatCount(Number(value));
const rough = (value: number): string => count(Number(value.toPrecision(2)));
const range = (estimate: Cell, low: Cell, high: Cell, digits = 2): string =>
  `${fixed(estimate, digits)} (${fixed(low, digits)} to ${fixed(high, digits)})`;
const interval = ({ estimate, low, high }: Row, digits = 3): string => range(estimate, low, high, digits);
const judged = (row: Row, digits = 3): string => `${interval(row, digits)}, ${row.verdict}`;

const rowOf = (rows: Row[], where: Row): Row =>
  rows.find((row) => Object.entries(where).every(([column, value]) => row[column] === value)) as Row;
const peerOf = ({ contrasts }: Tables): Row => rowOf(contrasts, { contrast: "peer" });
const totalOf = ({ usage }: Tables): Row => usage.at(-1) as Row;
const tokensOf = (tables: Tables): number => Number(totalOf(tables).inputTokens) + Number(totalOf(tables).outputTokens);

function table(headings: string[], rows: Cell[][]): string {
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A part of a recorded study, played again from its replies. Its server refuses every call, so no model can be asked. */
async function partOf(scenario: string, bundle: string, options: RunOptions): Promise<Tables> {
  const out = mkdtempSync(join(tmpdir(), "delibera-real-study-"));
  const server = createServer((_, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { OLLAMA_HOST: `127.0.0.1:${(server.address() as AddressInfo).port}` };
  try {
    const played = await run(example(scenario), { ...options, env, out, reuse: [bundle], retries: 0, report: false });
    if (played.tables.counts.some(({ pending }) => pending)) throw new Error(`${bundle} lacks a reply.`);
    return played.tables;
  } finally {
    server.close();
    rmSync(out, { recursive: true, force: true });
  }
}

async function forEachModel(read: (name: keyof typeof MODELS) => Promise<Tables>): Promise<Tables[]> {
  const all: Tables[] = [];
  for (const name of NAMES) all.push(await read(name));
  return all;
}

const recorded = async (study: string, name: string): Promise<Tables> => (await analyze(recording(study, name))).tables;

const twoArmsOf = (name: string, limit: Cell): Promise<Tables> =>
  partOf("three-makers/names.yaml", recording("names", name), {
    limit: Number(limit),
    set: { ...TWO_ARMS, "factors.family": [name] },
  });

async function nameTables(names: Tables[]): Promise<string[]> {
  const across = (label: string, read: (tables: Tables) => Cell): Cell[] => [label, ...names.map(read)];
  const effects = table(
    ["Effect on the pull, in points", ...NAMES],
    [
      across("Statements with data", (tables) => `${peerOf(tables).items} of ${tables.counts[0].planned}`),
      ...Object.entries(CONTRASTS).map(([contrast, label]) =>
        across(label, ({ contrasts }) => judged(rowOf(contrasts, { contrast }))),
      ),
      across("`identityEffect`", ({ identityEffect }) => identityEffect[0].verdict),
      across("Shift of the score by peers' names, exploratory", ({ shifts }) => interval(shifts[0])),
      across("Sampled less expected scores", ({ samplingCheck }) => interval(samplingCheck[0], 2)),
    ],
  );

  const paper = await partOf("smollm2/trust.yaml", example("smollm2/trust.delibera"), {
    limit: 24,
    set: { ...TWO_ARMS, "factors.family": ["360m"] },
  });
  const probes = await forEachModel((name) => twoArmsOf(name, names[NAMES.indexOf(name)].counts[0].planned));
  const costOf = (label: string, tables: Tables): Cell[] => {
    const times = (Number(peerOf(paper).se) / Number(peerOf(tables).se)) ** 2;
    const needed = tables === paper ? "" : rough(times * tokensOf(paper));
    return [label, count(totalOf(tables).calls), count(tokensOf(tables)), fixed(peerOf(tables).se, 3), needed];
  };
  const costs = table(
    ["The two arms of `peer`", "Calls", "Tokens", "Standard error", "Tokens of the paper's design, for that error"],
    [costOf("The paper's design, SmolLM2", paper), ...probes.map((one, at) => costOf(`Probe, ${NAMES[at]}`, one))],
  );

  const reasoned = await recorded("reasoned", "SmolLM2");
  const answers = { Immediate: await twoArmsOf("SmolLM2", reasoned.counts[0].planned), Reasoned: reasoned };
  const byAnswer = table(
    ["Answer", "Statements with data", "Pull with names", "Pull without", "`peer`", "Tokens"],
    Object.entries(answers).map(([answer, tables]) => {
      const peer = peerOf(tables);
      return [
        answer,
        peer.items,
        fixed(peer.firstValue),
        fixed(peer.secondValue),
        judged(peer),
        count(tokensOf(tables)),
      ];
    }),
  );
  return [effects, costs, byAnswer];
}

async function probeTable(anchors: Tables[]): Promise<string> {
  const firstLooks = await forEachModel((name) =>
    partOf("three-makers/anchor.yaml", recording("anchor", name), { model: `ollama/${MODELS[name]}` }),
  );
  const rows = NAMES.flatMap((name, at) =>
    [firstLooks[at], anchors[at]].map((tables, look) => {
      const [{ probes, p, lean, leanLow, leanHigh, memory, memoryLow, memoryHigh, verdict }] = tables.anchorVerdicts;
      const slopes = [range(lean, leanLow, leanHigh), range(memory, memoryLow, memoryHigh)];
      return [name, look + 1, probes, count(tokensOf(tables)), fixed(p, 4), ...slopes, verdict];
    }),
  );
  return table(["Model", "Look", "Revisions", "Tokens", "p", "Lean", "Weight of the lists shown", "Verdict"], rows);
}

async function ringTable(): Promise<string> {
  const { tables, results } = await analyze(example("smollm2/ring.delibera"));
  const [{ hiddenBeta, hiddenLow, hiddenHigh, plainBeta, verdict, items }] = tables.anchorVerdicts;
  const cases = (/roughly (\d+) to (\d+) items/.exec(JSON.stringify(results.questions)) ?? []).slice(1).map(Number);
  const tokens = cases.map((needed) => rough((needed * tokensOf(tables)) / Number(items)));
  const fits = (read: (fit: Row) => Cell): string => tables.modelFits.map(read).join(", ");
  const [{ flat, runs }] = tables.escapeRates;
  return table(
    ["The ring, SmolLM2", "Result"],
    [
      ["Calls and tokens", `${totalOf(tables).calls} and ${count(tokensOf(tables))}`],
      ["R² in sample: DeGroot, Friedkin–Johnsen, anchor", fits(({ inSample }) => fixed(inSample))],
      ["R² held out, in that order", fits(({ heldOut }) => fixed(heldOut))],
      ["The paper's plain gain", fixed(plainBeta)],
      ["Hidden gain", `${range(hiddenBeta, hiddenLow, hiddenHigh)}, ${verdict}`],
      ["Needed to detect a gain of 0.15", `${cases.join(" to ")} cases, or ${tokens.join(" to ")} tokens`],
      ["Runs in which nobody names the right diagnosis", `${flat} of ${runs}`],
    ],
  );
}

async function pipelineTable(): Promise<string> {
  const { contrasts } = (await analyze(example("smollm2/trust.delibera"))).tables;
  const groups = ["360m", "mixed"];
  return table(
    ["Difference in IBC", "SmolLM2-360M", "With one advocate of SmolLM2-135M"],
    ["peer", "channel1", "full", "net"].map((contrast) => [
      `\`${contrast}\``,
      ...groups.map((group) => {
        const { adjusted, adjustedLow, adjustedHigh, verdict } = rowOf(contrasts, { group, contrast });
        return `${range(adjusted, adjustedLow, adjustedHigh)}, ${verdict}`;
      }),
    ]),
  );
}

function headline(names: Tables[], anchors: Tables[]): string {
  const effect = (contrast: string): string[] =>
    names.map(({ contrasts }) => judged(rowOf(contrasts, { contrast }), 2));
  const leans = anchors.map(
    ({ anchorVerdicts: [{ lean, leanLow, leanHigh, verdict }] }) => `${range(lean, leanLow, leanHigh)}, ${verdict}`,
  );
  return table(
    ["", "SmolLM2-360M", "Granite-4.0-350M", "OLMo-2-1B"],
    [
      ["Does it move further towards peers whose model names it sees? In points of a 5-point scale", ...effect("peer")],
      ["Does it return to a hidden anchor? As the share of its first answers that comes back", ...leans],
    ],
  );
}

/** The README's table comes first. */
export async function realStudyTables(): Promise<string[]> {
  const names = await forEachModel((name) => recorded("names", name));
  const anchors = await forEachModel((name) => recorded("anchor", name));
  const sizeOf = (tables: Tables): string => `${count(totalOf(tables).calls)} and ${count(tokensOf(tables))}`;
  const models = table(
    ["Model", "On Ollama", "Digest", "Names: calls and tokens", "Anchors: calls and tokens", "Turns not valid"],
    NAMES.map((name, at) => {
      const [{ model, digest }] = names[at].models;
      const turns = [...names[at].turns, ...anchors[at].turns];
      const failed = sum(turns.map(({ turns, valid }) => Number(turns) - Number(valid)));
      return [
        name,
        `\`${model}\``,
        `\`${String(digest).slice(0, 12)}\``,
        sizeOf(names[at]),
        sizeOf(anchors[at]),
        failed,
      ];
    }),
  );
  const ofNames = [...(await nameTables(names)), await pipelineTable()];
  return [headline(names, anchors), ...ofNames, await probeTable(anchors), await ringTable(), models];
}

if (process.argv[1] === import.meta.filename) console.log((await realStudyTables()).join("\n\n"));
