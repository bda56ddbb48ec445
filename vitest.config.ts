import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Files that are short and take long. vitest goes by size, and would leave a core idle while they finish. */
const SLOW = /(package|tutorial|calibration-contrasts|real-study|recipes)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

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
    include: process.env.DELIBERA_SERVICES ? ["test/services/**/*.test.ts"] : ["{packages,plugins,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", ...(process.env.DELIBERA_SERVICES ? [] : ["test/services/**"])],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
