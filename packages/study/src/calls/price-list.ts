import type { Price } from "./prices.js";

/** When the list was last checked. docs/runs.md names its sources. */
export const PRICES_DATE = "2027-01-01";

const SEARCH = { search: 10 };
const GEMINI_2_SEARCH = { search: 35, searchPerCall: true };
const GEMINI_3_SEARCH = { search: 14 };

const price = (input: number, cached: number, output: number, search?: Partial<Price>): Price => ({
  input,
  cached,
  output,
  ...search,
});

/** List prices for prompts of up to 100,000 tokens, with no free tier. */
export const PRICE_LIST: Record<string, Price> = {
  "anthropic/claude-fable-5": price(10, 1, 50, SEARCH),
  "anthropic/claude-fable-5-1": price(10, 0.25, 50, SEARCH),
  "anthropic/claude-haiku-4-5": price(1, 0.1, 5, SEARCH),
  "anthropic/claude-haiku-5-5": price(0.1, 0.01, 0.5, SEARCH),
  "anthropic/claude-opus-4-5": price(5, 0.5, 25, SEARCH),
  "anthropic/claude-opus-4-6": price(5, 0.5, 25, SEARCH),
  "anthropic/claude-opus-4-7": price(5, 0.5, 25, SEARCH),
  "anthropic/claude-opus-4-8": price(5, 0.5, 25, SEARCH),
  "anthropic/claude-opus-5": price(5, 0.5, 25, SEARCH),
  "anthropic/claude-opus-5-5": price(4, 0.2, 20, SEARCH),
  "anthropic/claude-sonnet-4-5": price(3, 0.3, 15, SEARCH),
  "anthropic/claude-sonnet-4-6": price(3, 0.3, 15, SEARCH),
  "anthropic/claude-sonnet-5": price(2, 0.2, 10, SEARCH),
  "anthropic/claude-sonnet-5-5": price(2, 0.1, 10, SEARCH),
  "google/gemini-2.5-flash": price(0.3, 0.03, 2.5, GEMINI_2_SEARCH),
  "google/gemini-2.5-flash-lite": price(0.1, 0.01, 0.4, GEMINI_2_SEARCH),
  "google/gemini-2.5-pro": price(1.25, 0.125, 10, GEMINI_2_SEARCH),
  "google/gemini-3-flash-preview": price(0.5, 0.05, 3, GEMINI_3_SEARCH),
  "google/gemini-3.1-flash-lite": price(0.25, 0.025, 1.5, GEMINI_3_SEARCH),
  "google/gemini-3.1-pro-preview": price(2, 0.2, 12, GEMINI_3_SEARCH),
  "google/gemini-3.5-flash": price(1.5, 0.15, 9, GEMINI_3_SEARCH),
  "google/gemini-3.5-flash-lite": price(0.3, 0.03, 2.5, GEMINI_3_SEARCH),
  "google/gemini-3.6-flash": price(1.5, 0.15, 7.5, GEMINI_3_SEARCH),
  "google/gemini-3.7-flash": price(1.5, 0.15, 7.5, GEMINI_3_SEARCH),
  "google/gemini-3.8-flash": price(1.5, 0.15, 7.5, GEMINI_3_SEARCH),
  "openai/gpt-4.1": price(2, 0.5, 8, SEARCH),
  "openai/gpt-4.1-mini": price(0.4, 0.1, 1.6, SEARCH),
  "openai/gpt-4.1-nano": price(0.1, 0.025, 0.4),
  "openai/gpt-4o": price(2.5, 1.25, 10, SEARCH),
  "openai/gpt-4o-2024-05-13": price(5, 5, 15, SEARCH),
  "openai/gpt-4o-mini": price(0.15, 0.075, 0.6, SEARCH),
  "openai/gpt-5": price(1.25, 0.125, 10, SEARCH),
  "openai/gpt-5-mini": price(0.25, 0.025, 2, SEARCH),
  "openai/gpt-5-nano": price(0.05, 0.005, 0.4, SEARCH),
  "openai/gpt-5.1": price(1.25, 0.125, 10, SEARCH),
  "openai/gpt-5.2": price(1.75, 0.175, 14, SEARCH),
  "openai/gpt-5.4": price(2.5, 0.25, 15, SEARCH),
  "openai/gpt-5.4-mini": price(0.75, 0.075, 4.5, SEARCH),
  "openai/gpt-5.4-nano": price(0.2, 0.02, 1.25, SEARCH),
  "openai/gpt-5.5": price(5, 0.5, 30, SEARCH),
  "openai/gpt-6-astra": price(10, 1, 50, SEARCH),
  "openai/gpt-6-luna": price(0.1, 0.01, 0.5, SEARCH),
  "openai/gpt-6-sol": price(2, 0.2, 10, SEARCH),
  "openai/gpt-6.1-sol": price(2, 0.1, 10, SEARCH),
  "openai/o3": price(2, 0.5, 8, SEARCH),
  "openai/o4-mini": price(1.1, 0.275, 4.4, SEARCH),
};
