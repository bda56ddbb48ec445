name: smollm2-ring
description: The ring protocol at the paper's size, on SmolLM2-360M-Instruct. The cases are model-written and are not medical advice.
extends: hidden-anchors

models:
  llama: null
  qwen: null
  gpt-oss: null
  smollm2-360m: ollama/smollm2:360m

factors:
  family:
    360m: { agents.panel.model: smollm2-360m }
