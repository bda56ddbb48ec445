name: anchor-probe
description: The shuffled-label test on a small open model, at its second look. The cases are model-written and are not medical advice.
extends: anchor-probe
replicates: 3

analyze:
  - shuffled-labels: { level: 0.01 }
