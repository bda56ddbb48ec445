import type { Dispatcher } from "undici";
import type { Failure } from "./faults.js";

const utf8 = new TextDecoder();

/** One request and its whole answer. undici's own `request` wraps each body in a stream, at a quarter of its cost. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  signal: AbortSignal,
): Promise<Failure> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const answer: Failure = { status: 0, body: "" };
    const pieces: Buffer[] = [];
    let underWay: Dispatcher.DispatchController | undefined;
    const abort = (): void => {
      reject(signal.reason);
      underWay?.abort(signal.reason);
    };
    signal.addEventListener("abort", abort, { once: true });
    dispatcher.dispatch(request, {
      onRequestStart(controller) {
        underWay = controller;
        if (signal.aborted) abort();
      },
      onResponseStart(_, status, headers) {
        answer.status = status;
        answer.headers = headers;
      },
      onResponseData: (_, piece) => void pieces.push(piece),
      onResponseEnd() {
        signal.removeEventListener("abort", abort);
        answer.body = utf8.decode(Buffer.concat(pieces));
        resolve(answer);
      },
      onResponseError(_, error) {
        signal.removeEventListener("abort", abort);
        reject(error);
      },
    });
  });
}
