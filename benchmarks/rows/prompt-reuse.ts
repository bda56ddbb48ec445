import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Line, Settings } from "../harness/measure.js";
import { type PromptWork, withPrefixServers } from "../harness/prefix-server.js";
import { deliberaOf, ROOT } from "../harness/processes.js";
import { besideRelease } from "../harness/release.js";

const CASES = [
  { work: "TRUST at -j 1", servers: 1, slots: 1, inFlight: 1, target: { atMost: 1.25 } },
  { work: "TRUST on one slot at -j 8", servers: 1, slots: 1, inFlight: 8 },
  { work: "TRUST on two servers", servers: 2, slots: 1, inFlight: 2 },
  { work: "TRUST on four slots", servers: 1, slots: 4, inFlight: 4 },
];

/** The characters of prompts that local servers compute. These are counts, so one try is enough. */
export async function* promptReuse(settings: Settings): AsyncIterable<Line> {
  for (const { work, target, inFlight, ...size } of CASES) {
    const count = (root: string): Promise<PromptWork> =>
      withPrefixServers(size, (urls) =>
        deliberaOf(root)(
          ...["run", "trust-identity-bias", "--model", "openai-compatible/mock", "-j", inFlight, "--no-report"],
          ...["--out", mkdtempSync(join(settings.scratch, "prompts-")), ...urls.flatMap((url) => ["--base-url", url])],
        ),
      );
    const { computed, least } = await count(ROOT);
    const line = { work: `Prompt text computed, ${work}`, unit: "M characters", ours: computed / 1e6 };
    yield { ...line, peer: "the trie of all prompts", theirs: least / 1e6, target };
    yield { ...line, ...(await besideRelease(settings, async (root) => (await count(root)).computed / 1e6)) };
  }
}
