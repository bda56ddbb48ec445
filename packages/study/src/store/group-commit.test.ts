import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { GroupCommit } from "./group-commit.js";
import { StudyStore } from "./study-store.js";

test("a write resolves once another connection can read it, and one that fails takes no other with it", async () => {
  const folder = scratch();
  const writer = StudyStore.create(folder);
  const reader = StudyStore.read(folder);
  const commits = new GroupCommit(writer.texts);
  const save = async (key, usage) => {
    const request = { model: "m/n", settings: {}, messages: [{ role: "user", content: `Prompt ${key}` }], seed: 1 };
    await commits.write(() => writer.calls.save({ key, request }, { ending: "complete", text: "", model: "n", usage }));
    return reader.calls.call(key).request.messages[0].content;
  };
  const outcomes = await Promise.allSettled([save("a"), save("b", { inputTokens: 1n }), save("c")]);
  expect(outcomes.map(({ value, reason }) => value ?? reason.name)).toEqual(["Prompt a", "TypeError", "Prompt c"]);
  reader.close();
  writer.close();
});
