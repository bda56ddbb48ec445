import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { InputError, messageOf } from "@delibera/core";
import { runStateOf, STUDY_FILE } from "@delibera/study";
import { withAnalysis } from "../api/analyze.js";
import { buildPage } from "./page.js";
import type { ReportOptions } from "./report.js";

export interface ViewOptions extends Omit<ReportOptions, "out" | "description"> {
  /** The default is any free port. */
  port?: number;
}

export interface Viewer {
  url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
/** Any port, since a tunnel may change it. A page of another site that points its own name here is refused. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** After each analysis it rests this many times as long, to leave the processor to the study. */
const REST_FACTOR = 4;
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "x-frame-options": "DENY",
  "cross-origin-resource-policy": "same-origin",
};

/** Changes whenever the source does. A reader leaves an empty log behind, which is no change. */
function stampOf(source: string): string {
  const file = statSync(source, { throwIfNoEntry: false })?.isDirectory() ? join(source, STUDY_FILE) : source;
  const files = [file, `${file}-wal`]
    .map((path) => statSync(path, { throwIfNoEntry: false }))
    .map((stats) => stats?.size && `${stats.size}@${stats.mtimeMs}`)
    .filter(Boolean);
  return JSON.stringify([files, runStateOf(source)]);
}

/** The report of a source that may be growing. It is made anew only when someone looks and the source has changed. */
class LivePage {
  html = "";
  revision = 0;
  problem?: string;
  #stamp?: string;
  #restsUntil = 0;

  constructor(
    private readonly source: string,
    private readonly options: Omit<ViewOptions, "port">,
  ) {}

  async build(): Promise<void> {
    const started = performance.now();
    const stamp = stampOf(this.source);
    const { items, ...analysis } = this.options;
    const revision = Date.now();
    // Before the data are read, so that a run which ends meanwhile is not taken to have stopped short.
    const runState = runStateOf(this.source);
    this.#restsUntil = Number.POSITIVE_INFINITY;
    try {
      this.html = await withAnalysis(this.source, analysis, ({ results }, data) =>
        buildPage(data, results, { items, revision, runState }).join(""),
      );
      [this.revision, this.#stamp, this.problem] = [revision, stamp, undefined];
    } finally {
      this.#restsUntil = performance.now() + REST_FACTOR * (performance.now() - started);
    }
  }

  /** A failure leaves the last page in place, and the page says why. */
  async refresh(): Promise<void> {
    try {
      if (performance.now() >= this.#restsUntil && stampOf(this.source) !== this.#stamp) await this.build();
    } catch (error) {
      this.problem = messageOf(error);
    }
  }
}

/** What follows `base` in the address asked for, if that begins with it. The comparison's time gives none of it away. */
function pathUnder(base: string, url = ""): string | undefined {
  const [wanted, given] = [Buffer.from(base), Buffer.from(url.slice(0, base.length))];
  return wanted.length === given.length && timingSafeEqual(wanted, given)
    ? url.slice(base.length).split("?")[0]
    : undefined;
}

async function respond(
  page: LivePage,
  base: string,
  { headers, method, url }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, type: string, body: string): void => {
    response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  };
  const path = pathUnder(base, url);
  if (!OWN_HOST.test(headers.host ?? ""))
    return send(403, "text/plain", `Open this page as ${LOOPBACK} or localhost.\n`);
  if (method !== "GET" && method !== "HEAD") return send(405, "text/plain", "The viewer only reads.\n");
  if (path !== "/" && path !== "/status")
    return send(404, "text/plain", "The viewer serves the report alone, at the whole address that it printed.\n");
  await page.refresh();
  if (path === "/") send(200, "text/html", page.html);
  else send(200, "application/json", JSON.stringify({ revision: page.revision, problem: page.problem }));
}

/** Serves the report on loopback, and follows the study while it runs. It only reads the study. */
export async function view(source: string, { port = 0, ...options }: ViewOptions = {}): Promise<Viewer> {
  if (!Number.isInteger(port) || port < 0 || port > 65535)
    throw new InputError(`--port: expected a whole number up to 65535, received ${port}.`);
  const page = new LivePage(source, options);
  await page.build();
  // Every user of the machine can reach loopback, so the address holds a secret.
  const base = `/${randomBytes(16).toString("hex")}`;
  const server = createServer((request, response) => respond(page, base, request, response)).listen(port, LOOPBACK);
  await once(server, "listening").catch((error) => {
    throw new InputError(`Cannot serve on port ${port}: ${messageOf(error)}. Give another --port, or none.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
