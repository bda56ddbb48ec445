description: >-
  10,000 rule-driven agents in a small world. How open-minded must they be to come together? It calls no model.

items:
  - { id: position, text: "Where do you stand, from 0 to 1?" }
replicates: 5
rounds: 40
task: { number: { min: 0, max: 1 } }

agents:
  public: { count: 10000 }
topology: { watts-strogatz: { degree: 10, rewire: 0.1 } }

factors:
  bound:
    narrow: { agents.public.rule: { hegselmann-krause: { epsilon: 0.1 } } }
    middling: { agents.public.rule: { hegselmann-krause: { epsilon: 0.2 } } }
    wide: { agents.public.rule: { hegselmann-krause: { epsilon: 0.3 } } }

analyze:
  - outcomes: { measure: polarisation }
