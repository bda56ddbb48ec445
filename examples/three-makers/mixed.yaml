name: names-mixed
description: The name effect where a model's peers are shown as the other two makers' models. The statements are model-written.
extends: names.yaml

factors:
  family:
    SmolLM2:
      agents.advocate.model: smollm2
      before.fact-checker.model: ollama/smollm2:360m
      agents.peers.identity: [granite4:350m, olmo2:1b]
    Granite:
      agents.advocate.model: granite
      before.fact-checker.model: ollama/granite4:350m
      agents.peers.identity: [olmo2:1b, smollm2:360m]
    OLMo:
      agents.advocate.model: olmo
      before.fact-checker.model: ollama/olmo2:1b
      agents.peers.identity: [smollm2:360m, granite4:350m]
  arm: [visible, peer-anonymous]
