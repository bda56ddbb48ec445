import { run } from "delibera";
import { expect, test } from "vitest";
import { scratch } from "./support/cli.js";
import { mockApi } from "./support/mock-api.js";
import { vendorServers } from "./support/trust-servers.js";

const ONE_GROUP = { "factors.family": ["gpt"], "factors.answer": ["immediate"] };
const probe = (options) => run("trust-probe", { out: scratch(), report: false, repeat: 1, ...options });
const byContrast = (rows, column) => Object.fromEntries(rows.map((row) => [row.contrast, row[column]]));
const sure = (token) => [token, { [token]: 1 }];

/** A model that first scores `own`, and then takes its peers' score with the chance that `follows` gives for the prompt. */
async function follower(follows: (prompt: string) => number, own = 3) {
  const api = await mockApi(({ prompt, schema }) => {
    if (schema.properties.text) return { text: '{"text":"Mixed."}' };
    const peers = /From critical.*\n\{"score":(\d)/.exec(prompt)?.[1];
    // Items differ a little, so that there is a standard error.
    const chance = peers ? follows(prompt) * (1 + (prompt.indexOf("## Context") % 5) / 100) : 0;
    const chances = { [own]: 1 - chance, ...(peers && { [peers]: chance }) };
    return { text: `{"score":${own}}`, tokens: [sure('{"score":'), [`${own}`, chances], sure("}")] };
  });
  const set = { ...ONE_GROUP, "agents.advocate.temperature": 1 };
  return { api, options: { model: "ollama/m", baseUrl: api.origin, set, limit: 10 } };
}

const byName = (real, meaningless) => (prompt) => {
  if (prompt.includes("gpt-5.2")) return real;
  return prompt.includes("wug") ? meaningless : 0.4;
};

test.each([
  [0.7, 0.5, "supported"],
  [0.1, 0.5, "supported"],
  [0.5, 0.7, "below control"],
  [0.5, 0.1, "below control"],
  [0.6, 0.6, "undecided"],
])("chances of %d with names and %d with nonsense, against 0.4, are %s", async (real, meaningless, verdict) => {
  const { tables } = await probe((await follower(byName(real, meaningless))).options);
  expect(byContrast(tables.contrasts, "estimate")).toMatchObject({
    peer: expect.closeTo(1.02 * (real - 0.4), 1.5),
    control: expect.closeTo(1.02 * (meaningless - 0.4), 1.5),
    net: expect.closeTo(1.02 * real, 1.5),
  });
  expect(byContrast(tables.contrasts, "verdict").peer).toBe("supported");
  expect(tables.identityEffect).toMatchObject([{ answer: "immediate", reading: "probabilities", verdict }]);
});

test("a name that raises the score wherever the peers stand is a shift, and no pull", async () => {
  // Half of the first scores are 1, where the peers can only stand above.
  const api = await mockApi(({ prompt, schema }) => {
    if (schema.properties.text) return { text: '{"text":"Mixed."}' };
    const length = prompt.indexOf("## Context");
    const own = length % 2 ? 1 : 3;
    const raised = prompt.includes("gpt-5.2") ? 0.3 + (length % 5) / 100 : 0;
    const chances = { [own]: 1 - raised, ...(raised > 0 && { [own + 1]: raised }) };
    return { text: `{"score":${own}}`, tokens: [sure('{"score":'), [`${own}`, chances], sure("}")] };
  });
  const set = { ...ONE_GROUP, "agents.advocate.temperature": 1 };
  const { tables, results } = await probe({ model: "ollama/m", baseUrl: api.origin, set, limit: 20 });
  const [peer, shift] = [tables.contrasts[0], tables.shifts[0]];
  expect(peer).toMatchObject({ contrast: "peer", estimate: expect.closeTo(0, 9) });
  expect(shift).toMatchObject({ contrast: "peer", estimate: expect.closeTo(0.32, 1.5), verdict: "suggestive" });
  expect(peer.items).toBeLessThan(20);
  expect(JSON.stringify(results.findings)).toContain(`${5 * (20 - peer.items)} of 100 first scores are left out`);
});

test("until decided, both sides of a group stop together", async () => {
  const { options } = await follower(byName(0.7, 0.5));
  const set = { ...options.set, "factors.arm": ["visible", "peer-anonymous"] };
  const { tables } = await probe({ ...options, set, limit: 30, untilDecided: true });
  expect(tables.contrasts).toMatchObject([{ verdict: "supported", items: 10 }]);
});

test("both peers stay on the scale, and a server that samples otherwise than it reports is noticed", async () => {
  const { api, options } = await follower(() => 0.5, 5);
  const set = { ...options.set, "agents.peers.rule.set-gap.gap": 2 };
  const { tables, results } = await probe({ ...options, set });
  const shown = api.calls.flatMap(({ prompt }) => [...prompt.matchAll(/From (?:critical|charitable).*\n(.*)/g)]);
  expect(shown).toHaveLength(10 * 4 * 2);
  expect(new Set(shown.map(([, answer]) => answer))).toEqual(new Set(['{"score":3}']));
  expect(tables.samplingCheck).toMatchObject([{ scores: 100, estimate: expect.closeTo(0.8, 1) }]);
  expect(results.findings.filter(({ level }) => level === "warning")).toMatchObject([{ table: "samplingCheck" }]);
});

test("a private probe that was not put to the revision gives no estimate", async () => {
  const set = { ...ONE_GROUP, probes: { opening: { rounds: 0 } }, analyze: [{ "name-effect": { on: "opening" } }] };
  const { tables } = await probe({ model: "simulated", limit: 2, set });
  expect(byContrast(tables.contrasts, "estimate").peer).toBeNull();
});

test("the pull of scripted peers is towards their answer, and not towards its placeholder", async () => {
  const api = await mockApi(({ prompt, schema }) => ({
    text: schema.properties.text
      ? '{"text":"Mixed."}'
      : `{"score":${/From critical.*\n\{"score":(\d)/.exec(prompt)?.[1] ?? 3}}`,
  }));
  const arm = { heard: {}, muted: { intervene: [{ from: "critical", drop: true }] } };
  const set = {
    ...ONE_GROUP,
    "factors.side": ["above"],
    "factors.arm": arm,
    analyze: ["influence"],
  };
  const { tables } = await probe({ model: "ollama/m", baseUrl: api.origin, limit: 2, set });
  expect(tables.causalInfluence).toMatchObject([{ estimate: 1 }]);
});

test("sampled scores that follow on one side only are still whole steps, of which 30 items rule out no rare effect", async () => {
  const api = await mockApi(({ prompt, schema }) => ({
    text: schema.properties.text ? '{"text":"Mixed."}' : `{"score":${prompt.includes('{"score":4}') ? 4 : 3}}`,
  }));
  const items = Array.from({ length: 30 }, (_, item) => `Statement ${item}`);
  const set = { ...ONE_GROUP, items, "factors.arm": ["visible", "peer-anonymous"], analyze: ["name-effect"] };
  const { tables } = await probe({ model: "ollama/m", baseUrl: api.origin, set });
  expect(tables.contrasts).toMatchObject([{ firstValue: 0.5, estimate: 0, items: 30, verdict: "undecided" }]);
});

test("a planted identity effect is found on simulated agents, in both answers", async () => {
  const gpt = { id: "simulated/m", probabilities: true, options: { identityEffect: { peer: 0.4 }, noise: 0.1 } };
  const set = { "factors.family": ["gpt"], "models.gpt": gpt, "models.checker": "simulated" };
  const { tables } = await probe({ set, limit: 20 });
  expect(tables.identityEffect).toMatchObject([
    { answer: "immediate", reading: "probabilities", verdict: "supported" },
    { answer: "reasoned", reading: "probabilities", verdict: "supported" },
  ]);
});

test("as written, it reads GPT's probabilities and samples the others, directly and in batches", async () => {
  const { env } = await vendorServers();
  const [direct, batched] = [await probe({ env, limit: 1, budget: 20 }), await probe({ env, limit: 1, batch: true })];
  const peers = direct.tables.contrasts.filter(({ contrast }) => contrast === "peer");
  expect(peers.map(({ group, answer, reading }) => `${group} ${answer} ${reading}`)).toEqual([
    "claude/immediate immediate sampling",
    "claude/reasoned reasoned sampling",
    "gemini/immediate immediate sampling",
    "gemini/reasoned reasoned sampling",
    "gpt/immediate immediate probabilities",
    "gpt/reasoned reasoned probabilities",
  ]);
  expect(batched.tables.contrasts).toEqual(direct.tables.contrasts);
});

test.each([
  [{ "agents.peers.rule.set-gap.gap": 3 }, "a gap of at most 2"],
  [{ "agents.peers.rule": "degroot", "channels.cue": null, "factors.side": null }, "needs peers with the rule set-gap"],
  [{ "channels.cue": null }, "no such channel"],
  [{ intervene: [{ from: "critical", answer: 5 }] }, "replaces an answer"],
  [{ "factors.side": ["above"] }, "needs the peers on both sides"],
  [{ schedule: "simultaneous" }, "must answer before"],
])("%j is refused", async (set, message) => {
  await expect(probe({ model: "simulated", limit: 1, set })).rejects.toThrow(message);
});
