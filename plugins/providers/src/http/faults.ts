import { ProviderError, type ProviderFault } from "@delibera/core";
import { parseJson } from "../json.js";
import type { Service } from "./endpoint.js";
import type { HttpResponse } from "./exchange.js";
import type { Secrets } from "./secrets.js";

// Vendors give one status to causes that need opposite handling, so the body decides.
const SPENT =
  /insufficient_quota|credit.balance|spend_limit|usage_limit|API usage limit|billing_(error|hard_limit)|spend(ing)? cap|credits are depleted/i;
const LONG_LIMIT = /per.?day|(usage|spend) limit|limit: 0\b|"quotaValue":\s*"0"/i;
const FILTERED =
  /"code":\s*"(content_filter|content_policy_violation)"|prompt was flagged|input was flagged|blocked by content filtering/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error/i;
const OVERFLOW =
  /exceed_context_size|context_length_exceeded|(prompt|input) is too long|maximum (context|model|prompt) length|input token count.{0,40}exceeds|exceeds? (the )?(available |max )?context/i;
const NO_WORKSPACE = /anthropic-workspace-id/i;
const NO_HOST = /No endpoints found that (can handle|support)/i;
const NEVER_FITS = /request too large/i;
const NO_MEMORY = /requires more (system|gpu) memory/i;
const NO_TOOLS =
  /(does not|n't|that) support (tool|function)|(tool|function)[a-z ]* (is|are) not (supported|enabled)|tool choice requires|tools param requires/i;
/** Groq, Ollama and llama-server answer with an error when the model writes a call badly. */
const UNREADABLE_CALL = /tool_use_failed|error parsing tool call|failed to parse tool call/i;
const UNSERVABLE = /invalid JSON schema|required for format|unexpected endpoint/i;

/** What to set when a server's refusal names one of these. */
const SETTING_ADVICE: [RegExp, string][] = [
  [/temperature/i, "Set `temperature: null` on this model, under `models`, to send none."],
  [/\bseed\b/i, "Set `seed: false` on this model, under `models`, to send none."],
  [/think|reasoning|effort|chat_template_kwargs/i, "Change or remove `think` and `effort` on this model."],
  [/max_completion_tokens.{0,3} instead/i, "Set `options: { capField: max_completion_tokens }` on this model."],
  [/max_?(completion_|output_?)?tokens/i, "Change `maxTokens` on this model."],
  [/web.?search|google.?search|grounding|tool use/i, "Remove `search` from this model, or choose one that can search."],
  [
    /schema|response_format|output_config/i,
    "Choose a model with structured output, or on openai-compatible set `options.schema` to portable, json or none.",
  ],
];

/** A gateway lost the connection to the model's server, which may have finished the call. */
const LOST_AT_GATEWAY = [502, 504, 520, 524];

const LONGEST_QUOTE = 400;

/** The server's own words, on one line and safe to print. */
function quote(body: string, secrets: Secrets): string {
  const json = parseJson(body) as { error?: { message?: unknown }; message?: unknown; detail?: unknown } | undefined;
  const said = [json?.error?.message, json?.error, json?.message, json?.detail].find((it) => typeof it === "string");
  const text = secrets
    .hideInMessage(said ?? body)
    .slice(0, 20 * LONGEST_QUOTE)
    .replace(/<\/?[a-z!][^<>]*>/gi, " ")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text.replace(/\.$/, "");
}

function retryAfterMs({ headers = {}, body }: HttpResponse): number | undefined {
  const [precise, usual] = [String(headers["retry-after-ms"]), String(headers["retry-after"])];
  const waits = [
    Number.parseFloat(precise),
    /^[\d.]+$/.test(usual) ? 1000 * Number(usual) : Date.parse(usual) - Date.now(),
    1000 * Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function diagnose({ status, body, headers }: HttpResponse, said: string, service: Service): [ProviderFault, string?] {
  const isRefusal = status < 500;
  if (status >= 300 && status < 400) {
    const target = URL.parse(String(headers?.location))?.origin ?? "another path";
    return ["request", `It redirects to ${target}. A call follows no redirect, so give the final address.`];
  }
  // A page or a reply cut short may hold any words at all.
  if (status < 300 && parseJson(body) === undefined) return ["transient"];
  if (status === 402 || (isRefusal && SPENT.test(body)) || (status === 429 && LONG_LIMIT.test(body))) {
    return ["quota", "The account's credit or quota is spent."];
  }
  if (isRefusal && NO_WORKSPACE.test(body)) return ["auth", "Set ANTHROPIC_WORKSPACE_ID to the workspace to use."];
  if (status === 401 || status === 403 || (isRefusal && BAD_KEY.test(body))) {
    return ["auth", `Check ${service.keyVariables[0]}, and that it is meant for this server and model.`];
  }
  if (OVERFLOW.test(body)) return ["request", `The prompt does not fit the context window. ${service.overflowAdvice}`];
  if (NO_MEMORY.test(body)) return ["request", "Lower `context`, or choose a smaller model."];
  if (status === 429 && NEVER_FITS.test(body)) {
    return ["request", "One request is over the account's limit per minute. Lower `maxTokens`."];
  }
  if (status === 429 || status === 529 || (status === 503 && /busy/i.test(body))) return ["throttled"];
  if (NO_TOOLS.test(body)) {
    const remedy = /reasoning_effort/.test(body)
      ? "Set `effort` or `think` on this model."
      : "Choose a model that can call tools, or turn tool calling on in its server, or remove `tools` and `search`.";
    return ["request", remedy];
  }
  if (NO_HOST.test(body)) {
    const remedies = "`seed: false`, `temperature: null` or `options: { schema: none }`";
    return ["request", `No host of this model takes all that was sent. Try ${remedies} on this model.`];
  }
  if (status === 404 || status === 405) return ["request", service.notFoundAdvice];
  const mayPass = status < 300 || status === 408 || status === 409 || status >= 500;
  if (mayPass && !UNSERVABLE.test(body)) return ["transient"];
  return ["request", SETTING_ADVICE.find(([pattern]) => pattern.test(said))?.[1]];
}

/** A content filter's answer to one prompt. It is that call's outcome, and no reason to stop the others. */
export class FilteredError extends ProviderError {}

/** The same seed would write the same call again, so it is not retried. */
export class UnreadableCallError extends ProviderError {}

/** For a failure that followed a 200, whatever its cause. */
export function asBilled(error: ProviderError): ProviderError {
  return Object.assign(error, { mayBeBilled: true });
}

export function faultOf(failure: HttpResponse, service: Service, address: string, secrets: Secrets): ProviderError {
  const { status, body } = failure;
  const said = quote(body, secrets);
  if ([400, 403].includes(status) && FILTERED.test(body)) return new FilteredError("request", said);
  if (UNREADABLE_CALL.test(body)) return new UnreadableCallError("request", said);
  const [fault, advice] = diagnose(failure, said, service);
  const what = status < 300 ? `${status} with no usable reply` : status;
  return new ProviderError(fault, `${address} answered ${what}${said && `: ${said}`}.${advice ? ` ${advice}` : ""}`, {
    retryAfterMs: retryAfterMs(failure),
    mayBeBilled: status < 300 || LOST_AT_GATEWAY.includes(status),
    isPromptSpecific: fault === "request" && (status === 413 || OVERFLOW.test(body) || NEVER_FITS.test(body)),
    isCauseUnknown: fault === "request" && advice === undefined,
  });
}

const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  overloaded_error: 529,
  INVALID_ARGUMENT: 400,
  RESOURCE_EXHAUSTED: 429,
};

/** Google's batches give gRPC's codes. */
const STATUS_OF_RPC_CODE: Record<number, number> = { 3: 400, 5: 404, 7: 403, 8: 429, 9: 400, 16: 401 };

/** The status that an error object stands for, when it came inside a 200 or a batch. */
export function statusOf(error: unknown): number {
  const { code, type, status } = Object(error);
  if (Number(code) >= 400 && Number(code) < 600) return Number(code);
  return STATUS_OF_RPC_CODE[code] ?? STATUS_OF_TYPE[code] ?? STATUS_OF_TYPE[type] ?? STATUS_OF_TYPE[status] ?? 200;
}
