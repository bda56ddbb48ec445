import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { report, view } from "delibera";
import { expect, onTestFinished, test, vi } from "vitest";
import { plugins, runAwkwardStudy } from "./support/awkward-study.js";
import { scratch } from "./support/cli.js";

async function viewed() {
  const folder = scratch({ "notes.txt": "private" });
  await runAwkwardStudy(folder, { limit: 1, report: false });
  const viewer = await view(folder, { plugins });
  onTestFinished(viewer.close);
  const ask = (path, options = {}, base = new URL(viewer.url).pathname.slice(0, -1)) =>
    new Promise((resolve, reject) => {
      const sent = request(viewer.url, { path: base + path, ...options }, async (response) =>
        resolve({ status: response.statusCode, body: Buffer.concat(await response.toArray()).toString() }),
      );
      sent.on("error", reject).end();
    });
  return { folder, ask, url: new URL(viewer.url) };
}

const payloadOf = ({ body }) => JSON.parse(gunzipSync(Buffer.from(/id="payload">([^<]*)/.exec(body)[1], "base64")));

test("view serves the report and nothing else, and only under its own name", async () => {
  const { folder, ask, url } = await viewed();
  expect(url.hostname).toBe("127.0.0.1");
  expect(payloadOf(await ask("/")).runs).toHaveLength(4);
  expect((await ask("/", { headers: { host: "localhost:9000" } })).status).toBe(200);
  for (const path of ["/study.db", "/notes.txt", "/../notes.txt", "/%2e%2e/", "//"])
    expect((await ask(path)).status).toBe(404);
  for (const host of ["example.test", `localhost.example.test:${url.port}`, `example.test:${url.port}`])
    for (const path of ["/", "/status"]) expect((await ask(path, { headers: { host } })).status).toBe(403);
  expect((await ask("/", { method: "POST" })).status).toBe(405);
  await expect(view(folder, { port: Number(url.port) })).rejects.toThrow("Give another --port");
});

test("view serves nothing without the secret in its address, which is new each time", async () => {
  const [{ ask, url }, other] = [await viewed(), await viewed()];
  for (const base of ["", other.url.pathname.slice(0, -1)]) {
    for (const path of ["/", "/status"]) expect(await ask(path, {}, base)).toMatchObject({ status: 404 });
  }
  expect((await ask("/")).status).toBe(200);
  expect(url.pathname).toMatch(/^\/[0-9a-f]{32}\/$/);
});

test("a note of the last run's ending that is cut short does not keep the study from opening", async () => {
  const { folder } = await viewed();
  writeFileSync(join(folder, ".ending"), '{"state":"fai');
  expect((await report(folder, { plugins })).report).toBe(join(folder, "report.html"));
});

test("view follows a study while it runs, which ends as it would unwatched", async () => {
  const { folder, ask } = await viewed();
  const watching = setInterval(() => ask("/status").catch(() => {}), 5);
  const watched = await runAwkwardStudy(folder, { report: false }).finally(() => clearInterval(watching));
  await vi.waitFor(async () => expect(payloadOf(await ask("/")).runs).toHaveLength(24), { timeout: 60_000 });
  expect(watched.tables.ibc).toEqual((await runAwkwardStudy(scratch(), { report: false })).tables.ibc);
});
