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

const ON_MODELS = "test/services/{designs,model-servers,prose,scorers,tools,tutorial}.test.ts";

const onBundle = (name: string, include: string[], more: object = {}): TestProjectConfiguration => ({
  extends: true,
  plugins: [bundledForTests()],
  test: { name, include, server: { deps: { external: [new RegExp(BUNDLE_NAME)] } }, ...more },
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
      ? [
          onBundle("services", ["test/services/**/*.test.ts", `!${ON_MODELS}`]),
          // One file at a time, since a server that alternates between two loses its cached prompt at every call.
          onBundle("models", [ON_MODELS], { maxWorkers: 1, sequence: { groupOrder: 1 } }),
        ]
      : [
          { extends: true, test: { name: "parts", include: ["{packages,plugins}/*/src/**/*.test.ts"] } },
          onBundle("whole", ["test/**/*.test.ts", "!test/services/**"]),
        ],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
