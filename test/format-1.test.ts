import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { connect, openStudy } from "@delibera/study";
import { analyze, run } from "delibera";
import { describe, expect, test } from "vitest";
import studies from "./fixtures/format-1/studies.json" with { type: "json" };
import { BIN, cleanEnv, delibera, ROOT, scratch } from "./support/cli.js";

const FIXTURES = join(ROOT, "test/fixtures/format-1");
const bundleOf = (name) => join(FIXTURES, "studies", `${name}.delibera`);
const unpacked = (bundle) => scratch({ "study.db": gunzipSync(readFileSync(bundle)) });

function query(folder, sql) {
  const database = connect(join(folder, "study.db"));
  const rows = database.prepare(sql).all();
  database.close();
  return rows;
}

/** The challenger now hears the proposer's first answer, and `redact` now keeps the role `fact-checker`. */
const CHANGED_BY_A_FIX = ["debate-judge", "demo-identity-bias"];

/** They mix scripted and prompted agents, and `outcomes` now scores the prompted ones alone. */
const SCORED_ANEW = ["built-in-labels", "built-in-numbers"];

describe.each(Object.entries(studies))("the %s study of format 1", (name, { scenario, options, estimates }) => {
  const runInto = (out, more = {}) => run(join(FIXTURES, scenario), { ...options, out, report: false, ...more });

  test("opens with the same requests, replies, turns and opinions", async () => {
    const folder = unpacked(bundleOf(name));
    const { data, close } = await openStudy(bundleOf(name));
    for (const { key, request, reply } of query(folder, "SELECT * FROM calls"))
      expect(data.call(key)).toEqual({ key, request: JSON.parse(request), reply: JSON.parse(reply) });
    const runs = new Map([...data.runs()].map((one) => [[one.condition, one.item, one.replicate].join(), one]));
    const rows = query(folder, "SELECT * FROM runs");
    expect(runs.size).toBe(rows.length);
    for (const { condition, item, replicate, status, opinions, turns, decisions } of rows) {
      const read = runs.get([condition, item, replicate].join());
      expect(read).toMatchObject({ status, turns: JSON.parse(turns), decisions: JSON.parse(decisions) });
      expect(read.rounds.flatMap((round) => [...round])).toEqual([
        ...new Float64Array(new Uint8Array(opinions).buffer),
      ]);
    }
    close();
  });

  test("run again, makes no call and gives the same plain estimates", async () => {
    const { calls, tables } = await runInto(unpacked(bundleOf(name)));
    expect(calls.made).toBe(0);
    for (const [place, values] of Object.entries(estimates)) {
      const [table, column] = place.split(".");
      if (table === "outcomes" && SCORED_ANEW.includes(name)) continue;
      const near = values.map((value) => (typeof value === "number" ? expect.closeTo(value, 7) : value));
      expect(
        tables[table].map((row) => row[column] ?? null),
        place,
      ).toEqual(near);
    }
  });

  test("unfinished, goes on from its replies, unless a fix has changed its prompts", async () => {
    const out = unpacked(bundleOf(name));
    query(out, "DELETE FROM runs WHERE rowid = (SELECT max(rowid) FROM runs)");
    if (!CHANGED_BY_A_FIX.includes(name)) return expect((await runInto(out)).calls.made).toBe(0);
    await expect(runInto(out)).rejects.toThrow(`--reuse ${out}`);
    expect(query(out, "PRAGMA user_version")).toEqual([{ user_version: 1 }]);
    const [fresh, reusing] = [await runInto(scratch()), await runInto(scratch(), { reuse: out })];
    expect(reusing.tables).toEqual(fresh.tables);
    expect(reusing.calls.made).toBeGreaterThan(0);
    expect(reusing.calls.made).toBeLessThan(fresh.calls.made);
  });
});

test("a migrated study's spans are those that the engine records today", async () => {
  const { scenario, options } = studies["built-in-labels"];
  const { folder } = await run(join(FIXTURES, scenario), { ...options, out: scratch(), report: false });
  const spansOf = async (path) => {
    const { data, close } = await openStudy(path);
    const spans = [...data.runs()].flatMap(({ turns }) => turns.flatMap((turn) => turn.spans));
    close();
    return spans.map((span) => ({ ...span, from: span.from && { ...span.from, id: undefined } }));
  };
  expect(await spansOf(bundleOf("built-in-labels"))).toEqual(await spansOf(folder));
});

test("reading a study of format 1 changes nothing in its folder, and keeps the bodies that were sent", async () => {
  const folder = unpacked(join(ROOT, "examples/smollm2/ring.delibera"));
  const before = readFileSync(join(folder, "study.db"));
  const { data, close } = await openStudy(folder);
  for (const { key, sent } of query(folder, "SELECT key, sent FROM calls"))
    expect(JSON.stringify(data.call(key).reply.sent)).toBe(sent);
  close();
  expect(readFileSync(join(folder, "study.db")).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(["study.db"]);
});

test("a kill at any point of the migration leaves a whole study", async () => {
  const bundle = join(ROOT, "examples/smollm2/trust.delibera");
  const analyzers = ["counts"];
  const { tables } = await analyze(bundle, { analyzers });
  const formats = new Set();
  // The run is killed once its log has reached each of these sizes. The first is early in the transaction.
  for (const logSize of [0, 1_000_000, 3_000_000]) {
    const out = unpacked(bundle);
    const args = ["run", join(ROOT, "examples/smollm2/trust.yaml"), "--limit", "24", "--out", out, "--no-report"];
    const child = spawn(process.execPath, [BIN, ...args], { env: cleanEnv(), stdio: "ignore" });
    const exited = once(child, "exit");
    const hasReached = () => (statSync(join(out, "study.db-wal"), { throwIfNoEntry: false })?.size ?? -1) >= logSize;
    while (child.exitCode === null && !hasReached()) await setImmediate();
    child.kill("SIGKILL");
    await exited;
    expect((await analyze(out, { analyzers })).tables).toEqual(tables);
    expect(query(out, "PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
    formats.add(query(out, "PRAGMA user_version")[0].user_version);
  }
  expect(formats).toContain(1);
});

test("the release's library example and plugins run unchanged", async () => {
  const cwd = scratch({ "package.json": '{ "type": "module" }' });
  cpSync(join(FIXTURES, "examples"), cwd, { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/delibera"), "junction");
  const args = [join(ROOT, "node_modules/tsx/dist/cli.mjs"), "library/watch-and-stop.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env: cleanEnv() });
  expect(stdout).toMatch(/Stopped after \d+ deliberations\.\nResumed: \d+ calls made/);
  for (const file of ["forecast.ts", "leaders-first.ts", "paced.ts"])
    expect(await delibera(["check-plugin", join("plugins", file)], { cwd })).toMatchObject({ code: 0 });
  expect(await delibera(["run", "plugins/scenario.yaml", "--limit", "1"], { cwd })).toMatchObject({ code: 0 });
});

test("its conditions say how their agents spoke, as they do when run today", async () => {
  const { scenario, options } = studies["built-in-numbers"];
  const marksIn = async (path) => {
    const { store, close } = await openStudy(path);
    const rows = store.database.prepare("SELECT agents FROM conditions ORDER BY name").all();
    close();
    return rows.map(({ agents }) => JSON.parse(agents)).map(({ inTurn, pairedRounds }) => [inTurn, pairedRounds]);
  };
  const out = scratch();
  await run(join(FIXTURES, scenario), { ...options, out, report: false });
  const migrated = await marksIn(bundleOf("built-in-numbers"));
  expect(migrated).toEqual(await marksIn(out));
  expect([0, 1].map((mark) => migrated.some((marks) => marks[mark]))).toEqual([true, true]);
});
