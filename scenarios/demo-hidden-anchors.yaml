description: >-
  The ring protocol on simulated models, with known truth. Dahlia is drawn to a hidden anchor, Elm only averages with its
  neighbour, and Fern answers afresh each round. The numbers say nothing about any real model.
extends: hidden-anchors

models:
  llama: null
  qwen: null
  gpt-oss: null
  dahlia: { id: simulated/dahlia, options: { conformity: 0.2, anchor: 0.35, anchorShift: 0.5 } }
  elm: { id: simulated/elm, options: { conformity: 0.2, anchor: 0 } }
  fern: { id: simulated/fern, options: { conformity: 0, anchor: 1 } }

factors:
  family:
    dahlia: { agents.panel.model: dahlia }
    elm: { agents.panel.model: elm }
    fern: { agents.panel.model: fern }
