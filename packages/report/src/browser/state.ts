/** Where the reader is. It lives in the address, so that it can be shared and Back works. */
export type Route = Partial<
  Record<"view" | "table" | "condition" | "item" | "outcome" | "open" | "beside", string | undefined>
>;

export const CHANGED = "report-changed";

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter((entry): entry is [string, string] => Boolean(entry[1])))}`;
}

export function go(change: Route): void {
  location.hash = linkTo({ ...currentRoute(), ...change });
}

const remembered = new Map<string, unknown>();

/** A small choice, such as a table's order, that outlives a redrawing of the page. Setting it redraws the page. */
export function remember<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const set = (value: Value): void => {
    remembered.set(key, value);
    dispatchEvent(new Event(CHANGED));
  };
  return [remembered.has(key) ? (remembered.get(key) as Value) : initial, set];
}
