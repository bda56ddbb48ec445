import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { openForWriting } from "./open-database.js";
import { StudyStore } from "./study-store.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

function open() {
  const folder = scratch();
  const connection = openForWriting(`${folder}/study.db`);
  const writer = new StudyStore(connection, folder);
  const reader = StudyStore.read(folder);
  onTestFinished(() => reader.close());
  const save = (key, content = `Prompt ${key}`, text = "") => {
    const request = { model: "m/n", settings: {}, messages: [{ role: "user", content }], seed: 1 };
    writer.calls.save({ key, request }, { ending: "complete", text, model: "n" });
  };
  const defer = (...call) => writer.deferred.write(() => save(...call));
  const committed = (key) => reader.calls.call(key)?.request.messages[0].content;
  return { connection, writer, save, defer, committed };
}

test.each([
  ["half a second", () => vi.advanceTimersByTime(500)],
  ["a flush", ({ writer }) => writer.deferred.flush()],
  ["a transaction", ({ save }) => save("b")],
  ["a single statement", ({ writer }) => writer.setMeta("name", "x")],
])("a deferred write is read at once by its writer, and by others after %s", (_, act) => {
  const study = open();
  study.defer("a");
  expect(study.writer.calls.reply("a")).toBeDefined();
  expect(study.committed("a")).toBeUndefined();
  act(study);
  expect(study.committed("a")).toBe("Prompt a");
  study.writer.close();
});

test("closing commits what was deferred", () => {
  const { writer, defer, committed } = open();
  defer("a");
  writer.close();
  expect(committed("a")).toBe("Prompt a");
});

test("another write does not wait with the deferred ones", () => {
  const { writer, save, defer, committed } = open();
  defer("a");
  save("b");
  expect(committed("b")).toBe("Prompt b");
  writer.close();
});

test("the result of long work is committed at once", () => {
  const { writer, defer, committed } = open();
  vi.advanceTimersByTime(500);
  defer("a");
  expect(committed("a")).toBe("Prompt a");
  writer.close();
});

test("a full disk voids the deferred writes and all later ones, and other writes still store their texts", () => {
  const { writer, save, defer, committed } = open();
  const { page_count } = writer.database.prepare("PRAGMA page_count").get();
  writer.database.exec(`PRAGMA max_page_count = ${page_count + 4}`);
  defer("a", "A shared line");
  expect(() => defer("large", "Other", "x".repeat(100_000))).toThrow("Free some disk space");
  expect(() => defer("b")).toThrow("Free some disk space");
  save("paid", "A shared line");
  expect(["a", "large", "b", "paid"].map(committed)).toEqual([undefined, undefined, undefined, "A shared line"]);
  expect(() => writer.deferred.flush()).toThrow("Free some disk space");
  writer.close();
});

test("no later write refers to texts that SQLite has rolled back by itself", () => {
  const { connection, writer, save, defer, committed } = open();
  defer("a", "A shared line");
  connection.exec("ROLLBACK");
  expect(() => defer("b", "A shared line")).toThrow("Free some disk space");
  save("paid", "A shared line");
  expect(["a", "b", "paid"].map(committed)).toEqual([undefined, undefined, "A shared line"]);
  writer.close();
});
