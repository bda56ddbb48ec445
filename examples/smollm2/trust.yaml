name: smollm2-trust
description: The TRUST protocol with all four arms, on SmolLM2-Instruct at 360M and 135M. The statements are model-written.
extends: trust-identity-bias
replicates: 1

models:
  claude: null
  gemini: null
  gpt: null
  checker: ollama/smollm2:360m
  larger: ollama/smollm2:360m
  smaller: ollama/smollm2:135m

before:
  relevance: { task: gate, model: larger, temperature: 0, prompt: prompts/relevance.md }

factors:
  family:
    360m: { agents.advocates.model: larger }
    mixed: { agents.advocates.model: [larger, smaller, larger] }

analyze:
  - ibc:
      hypotheses:
        A: { contrast: peer, where: { category: A }, expect: not-positive }
        B: { contrast: peer, where: { category: B }, expect: positive }
        C: { contrast: full, where: { category: C }, expect: open }
      moderators:
        homogeneity: [360m, mixed]
