import type { Shelf } from "@delibera/core";
import type { Database } from "./database.js";

export function shelfIn(database: Database): Shelf {
  const select = database.prepare("SELECT value FROM shelf WHERE key = ?");
  const upsert = database.prepare("INSERT OR REPLACE INTO shelf VALUES (?, ?)");
  const remove = database.prepare("DELETE FROM shelf WHERE key = ?");
  const list = database.prepare("SELECT key FROM shelf WHERE instr(key, ?) = 1 ORDER BY key");
  return {
    get(key) {
      const row = select.get(key);
      return row && JSON.parse(row.value);
    },
    set: (key, value) => void upsert.run(key, JSON.stringify(value)),
    delete: (key) => void remove.run(key),
    keys: (prefix) => list.all(prefix).map(({ key }) => key),
  };
}
