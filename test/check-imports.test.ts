import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "./support/cli.js";

const manifest = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

const SOUND = {
  "package.json": manifest("zod", "inversify"),
  "packages/stats/package.json": manifest(),
  "packages/core/package.json": manifest("@delibera/stats"),
  "packages/delibera/package.json": manifest("@delibera/ring"),
  "plugins/ring/package.json": manifest("@delibera/core"),
  "packages/stats/src/index.ts": "// Never Math.random.\nexport const one = 1;",
  "packages/core/src/a.ts": 'import "./b.js";\nimport "node:crypto";\nimport "zod";\nexport type A = 1;',
  "packages/core/src/b.ts": 'import type { A } from "./a.js";\nimport "@delibera/stats";\nexport type B = A;',
  "packages/delibera/src/host.ts": 'import "inversify";\nimport "@delibera/ring";\nimport "node:fs";',
  "plugins/ring/src/index.ts": 'import "@delibera/core";',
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

test("a sound workspace passes, with a cycle of types alone", () => {
  expect(check(SOUND)).toMatchObject({ status: 0, stdout: "The imports of 5 files are in order.\n" });
});

test("each kind of fault is named", () => {
  const { status, stdout } = check({
    ...SOUND,
    "packages/stats/package.json": manifest("zod"),
    "packages/stats/src/index.ts": "export const draw = Math.random();\nconsole.log(draw);",
    "packages/core/src/b.ts": 'export * from "./a.js";\nimport "node:fs";',
    "plugins/ring/src/index.ts": [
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
      /left-pad\/index\.js, but the root package\.json does not declare it/,
      /@delibera\/study, but imports do not run in that direction/,
      /packages\/stats\/package\.json declares zod/,
      /A cycle: .*a\.ts → .*b\.ts → .*a\.ts/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
