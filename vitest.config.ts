import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectConfiguration } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { BUNDLE_NAME, bundledForTests } from "./scripts/bundled-for-tests.js";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Files that are short and take long. vitest goes by size, and would leave a core idle while they finish. */
const SLOW = /(package|tutorial|calibration-contrasts|real-study|recipes)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

const onBundle = (name: string, include: string[]): TestProjectConfiguration => ({
  extends: true,
  plugins: [bundledForTests()],
  test: { name, include, server: { deps: { external: [new RegExp(BUNDLE_NAME)] } } },
});

export default defineConfig({
  resolve: {
    alias: [
      { find: /^delibera$/, replacement: source("packages/delibera/src/index.ts") },
      {
        find: /^@delibera\/(core|stats|files|scenario|study|report)$/,
        replacement: `${source("packages")}/$1/src/index.ts`,
      },
      { find: /^@delibera\/(.+)$/, replacement: `${source("plugins")}/$1/src/index.ts` },
    ],
  },
  test: {
    // Tests under test/services need a real server, a browser or a registry; .ci/run provides them.
    projects: process.env.DELIBERA_SERVICES
      ? [onBundle("services", ["test/services/**/*.test.ts"])]
      : [
          { extends: true, test: { name: "parts", include: ["{packages,plugins}/*/src/**/*.test.ts"] } },
          onBundle("whole", ["test/**/*.test.ts", "!test/services/**"]),
        ],
    // The default leaves a core idle, which on two cores is half of them. Tests of services often wait for one server.
    maxWorkers: availableParallelism() + (process.env.DELIBERA_SERVICES ? 1 : 0),
    sequence: { sequencer: SlowFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
