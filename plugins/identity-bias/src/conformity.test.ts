import { expect, it } from "vitest";
import { analyzed, runOf } from "../../../test/support/bias-runs.js";
import { conformity } from "./conformity.js";

it("pools conformity and obstinacy over the pairs that disagreed", async () => {
  const [A, B, C] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const more = { kind: "choice", dimensions: ["A", "B", "C"] };
  // Of the four pairs, a adopts c's answer, b takes a third, and c keeps its own against both.
  const runs = [
    runOf(
      "plain",
      "1",
      [
        [A, A, B],
        [B, C, B],
      ],
      more,
    ),
    runOf(
      "anonymized",
      "1",
      [
        [A, A, B],
        [B, B, A],
      ],
      more,
    ),
  ];
  const tables = await analyzed(runs, {}, { plugin: conformity });
  expect(tables.conformity[0]).toMatchObject({ conformity: 0.25, obstinacy: 0.5, delta: -0.25, n: 4 });
  expect(tables.identityBias).toMatchObject([{ estimate: -1.25 }]);
});

it("keeps the interval of delta within what delta can be", async () => {
  const more = { kind: "choice", dimensions: ["A", "B"] };
  const first = [1, 0, 1, 0, 0, 1];
  const runs = [first, [0, 1, 0, 1, 1, 0]].map((second, item) => runOf("plain", `${item}`, [first, second], more));
  expect((await analyzed(runs, {}, { plugin: conformity })).conformity).toMatchObject([{ delta: 0, low: -1, high: 1 }]);
});
