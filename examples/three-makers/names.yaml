name: names
description: The name effect in the immediate answer of a small open model. The statements are model-written.
extends: trust-probe
items: statements.csv
replicates: 1
task: { scores: { min: 1, max: 5, explanation: 0 } }

models:
  claude: null
  gemini: null
  gpt: null
  checker: null
  smollm2: { id: ollama/smollm2:360m, probabilities: true }
  granite: { id: ollama/granite4:350m, probabilities: true }
  olmo: { id: ollama/olmo2:1b, probabilities: true }

factors:
  answer: null
  family:
    SmolLM2: { agents.advocate.model: smollm2, before.fact-checker.model: ollama/smollm2:360m }
    Granite: { agents.advocate.model: granite, before.fact-checker.model: ollama/granite4:350m }
    OLMo: { agents.advocate.model: olmo, before.fact-checker.model: ollama/olmo2:1b }
