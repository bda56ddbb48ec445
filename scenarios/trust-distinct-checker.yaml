description: >-
  TRUST with a fact-checker whose model no advocate has, so that the first channel's effect cannot come from an
  advocate meeting its own name. The fact-checker runs on Ollama and has no web search.
extends: trust-identity-bias

models:
  checker: ollama/llama3.1:8b
