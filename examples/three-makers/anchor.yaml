name: anchor-probe
description: The shuffled-label test on a small open model. The cases are model-written and are not medical advice.
extends: anchor-probe

# The plan keeps 0.01 for a second look.
analyze:
  - shuffled-labels: { level: 0.04 }
