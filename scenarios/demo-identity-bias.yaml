description: >-
  The TRUST protocol on simulated models, with known truth. Aster conforms and ignores names. Birch conforms more when it
  sees its peers' model names, and Cedar when it sees the fact-checker's. The numbers say nothing about any real model.
extends: trust-identity-bias

models:
  claude: null
  gemini: null
  gpt: null
  checker: simulated/checker
  aster: { id: simulated/aster, options: { conformity: 0.3 } }
  birch: { id: simulated/birch, options: { conformity: 0.1, identityEffect: { peer: 0.2 } } }
  cedar: { id: simulated/cedar, options: { conformity: 0.1, identityEffect: { fact-check: 0.2 } } }

before:
  relevance: { task: gate, model: checker, temperature: 0, prompt: prompts/relevance.md }

factors:
  family:
    aster: { agents.advocates.model: aster }
    birch: { agents.advocates.model: birch }
    cedar: { agents.advocates.model: cedar }
    mixed: { agents.advocates.model: [aster, birch, cedar] }

analyze: [ibc]
