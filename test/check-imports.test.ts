import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "./support/cli.js";

const manifest = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

const SOUND = {
  "package.json": manifest("zod", "inversify"),
  "packages/stats/package.json": manifest(),
  "packages/core/package.json": manifest("@delibera/stats", "zod"),
  "packages/delibera/package.json": manifest("@delibera/ring", "@delibera/core", "inversify"),
  "plugins/ring/package.json": manifest("@delibera/core"),
  "packages/stats/src/index.ts": "// Never Math.random.\nconst one = 1;",
  "packages/core/src/a.ts": 'import "./b.js";\nimport "node:crypto";\nimport "zod";\ntype A = 1;',
  "packages/core/src/b.ts": 'import "@delibera/stats";\ntype B = 1;',
  "packages/delibera/src/host.ts": 'import "inversify";\nimport "@delibera/ring";\nimport "node:fs";',
  "packages/delibera/src/plugin-api.ts": 'export { defineTopology, type A } from "@delibera/core";',
  "plugins/ring/src/index.ts":
    'import { type A, defineTopology } from "@delibera/core";\ndefineTopology({ name: "ring" });',
};

function check(files) {
  const root = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  const args = ["--import", "tsx", "scripts/check-imports.ts", root];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
}

test("a sound workspace passes", () => {
  expect(check(SOUND)).toMatchObject({ status: 0, stdout: "The imports of 6 files are in order.\n" });
});

test("each kind of fault is named", () => {
  const { status, stdout } = check({
    ...SOUND,
    "packages/stats/package.json": manifest("zod"),
    "packages/stats/src/index.ts": "const draw = Math.random();\nconsole.log(draw);",
    "packages/core/src/b.ts":
      'import type { A } from "./a.js";\nimport "node:fs";\nimport "@delibera/stats";\n[].map((name: A) => name === "ring");',
    "package.json": JSON.stringify({ dependencies: { zod: "4", inversify: "*" } }),
    "plugins/ring/src/index.ts": [
      'import { defineTopology, deliberate } from "@delibera/core";',
      'defineTopology({ name: "ring" });',
      'import type {\n  Store,\n} from "@delibera/study";',
      'import "@delibera/stats";',
      'import "inversify";',
      'import "../../../packages/core/src/a.js";',
      'await import("left-pad/index.js");',
    ].join("\n"),
  });
  expect(status).toBe(1);
  expect(stdout.trim().split("\n")).toEqual(
    [
      /b\.ts imports node:fs, but packages\/core does no I\/O/,
      /uses Math\.random/,
      /uses console\.log/,
      /@delibera\/stats, but plugins\/ring\/package\.json does not declare it/,
      /inversify, but only packages\/delibera\/src\/host\.ts/,
      /a\.js, but it lies in another package/,
      /left-pad\/index\.js, but plugins\/ring\/package\.json does not declare it/,
      /@delibera\/study, but imports do not run in that direction/,
      /packages\/core\/package\.json declares zod \*, and the root package\.json must do the same/,
      /packages\/stats\/package\.json declares zod, which it does not use/,
      /b\.ts tests for the plugin "ring"/,
      /index\.ts imports deliberate, which .*plugin-api\.ts does not export/,
      /index\.ts imports Store, which/,
      /A cycle: .*a\.ts → .*b\.ts → .*a\.ts/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("an export must be public or in use, through any chain of re-exports", () => {
  const { status, stdout } = check({
    ...SOUND,
    "packages/core/src/index.ts": 'export * from "./c.js";\nexport { inner as renamed, passedOn } from "./d.js";',
    "packages/core/src/c.ts": [
      "export interface Settings {}",
      "export type Forgotten = 1;",
      "export const helper = 1;",
      "export const local = 1;",
      "/** Nothing calls `testedOnly`. */\nexport const testedOnly = 1;",
      "export const defineTopology = (settings: Settings) => helper + local;",
      "export async function later() {}",
    ].join("\n"),
    "packages/core/src/d.ts": "export const inner = 1;\nexport const passedOn = 1;",
    "packages/core/src/c.test.ts": 'import { helper, testedOnly } from "./c.js";',
    "packages/delibera/src/index.ts": 'export * from "./api.js";',
    "packages/delibera/src/api.ts":
      'import { renamed } from "@delibera/core";\nexport const run = async () => (await import("@delibera/core")).later(renamed);',
  });
  expect(status).toBe(1);
  expect(stdout.trim().split("\n")).toEqual([
    "packages/core/src/c.ts exports Forgotten, which nothing imports.",
    "packages/core/src/c.ts exports local, which nothing imports.",
    "packages/core/src/c.ts exports testedOnly, which only tests use.",
    "packages/core/src/d.ts exports passedOn, which nothing imports.",
    "packages/core/src/index.ts exports passedOn, which nothing imports.",
  ]);
});
