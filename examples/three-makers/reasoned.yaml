name: names-reasoned
description: The name effect in the reasoned answer of a small open model. The statements are model-written.
extends: names.yaml
task: { scores: { min: 1, max: 5 } }

factors:
  family: [SmolLM2]
  arm: [visible, peer-anonymous]
