import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { packTurns, unpackTurns } from "./stored-turns.js";
import { StudyStore } from "./study-store.js";

test.each([0, 32, 33, 500])("a turn with %i spans comes back whole, also in a copy", (count) => {
  const store = StudyStore.create(scratch());
  const spans = Array.from({ length: count }, (_, at) => {
    const from = { id: `a#${at}`, channel: "peer", sender: "a", round: at, section: "peer", fields: { text: [2, 5] } };
    return { message: 1, start: 10 * at, end: 10 * at + 5, ...(at > 0 && { from }) };
  });
  const turn = { agent: "b", round: 1, outcome: "valid", steps: [{ kind: "call", key: "k" }], calls: ["k"], spans };
  const [read] = unpackTurns(JSON.parse(JSON.stringify(packTurns([turn], store.texts))), store.texts);
  expect(structuredClone(read)).toEqual(turn);
  store.close();
});
