import { locatedAt, type SettingPath } from "@delibera/core";

/** Runs `action`, which may be asynchronous, and places any input error of its at `path`. */
export function at<T>(path: SettingPath, action: () => T): T {
  const rethrow = (error: unknown): never => {
    throw locatedAt(path, error);
  };
  try {
    const result = action();
    return result instanceof Promise ? (result.catch(rethrow) as T) : result;
  } catch (error) {
    return rethrow(error);
  }
}
