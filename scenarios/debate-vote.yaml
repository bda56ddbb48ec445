description: >-
  Does an all-to-all debate beat the same agents reconsidering alone, or more agents answering once? Each arm ends
  in a plurality vote and makes 15 calls. The bundled questions are model-written.

items: items/quiz.csv
replicates: 3
rounds: 2
task: multiple-choice

models:
  panel: ollama/llama3.2:3b

agents:
  panel: { count: 5, model: panel, temperature: 0.7 }
supervisor: plurality

factors:
  arm:
    debate: { topology: complete }
    no-debate: { topology: isolated }
    more-voters: { agents.panel.count: 15, rounds: 0 }

analyze:
  - outcomes: { contrasts: { debate: [debate, no-debate], over-voting: [debate, more-voters] } }
