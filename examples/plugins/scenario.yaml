name: example-plugins
description: >-
  Do committees shield a Delphi panel from two members who only guess? It shows six example plugins at work,
  on simulated agents. The items are model-written.

plugins: [committees.ts, plain-style.ts, trimmed-mean.ts, delphi.ts, chance.ts, holdouts.ts]

items:
  - { id: water, text: What percentage of the Earth's surface is water?, gold: 71 }
  - { id: nitrogen, text: What percentage of dry air is nitrogen?, gold: 78 }
  - { id: oxygen, text: What percentage of dry air is oxygen?, gold: 21 }
  - { id: gold, text: What percentage of 18-carat gold is pure gold?, gold: 75 }
replicates: 3
rounds: 3
task: { number: { min: 0, max: 100 } }

agents:
  experts: { count: 5, model: simulated }
  guessers: { count: 2, model: chance }
  cautious: { count: 2, rule: { trimmed-mean: { trim: 1 } } }

anonymize: { peer: [redact, { plain-style: { words: 30 } }] }
supervisor: { delphi: { spread: 5 } }

factors:
  network:
    committees: { topology: { committees: { size: 3 } } }
    plenary: { topology: complete }

analyze: [{ holdouts: { tolerance: 5 } }]
