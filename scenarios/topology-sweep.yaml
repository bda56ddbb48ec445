description: >-
  How does the shape of a panel's graph change its accuracy and agreement? Each graph is set against agents that
  reconsider alone, with the same number of calls. The bundled questions are model-written.

items: items/quiz.csv
rounds: 3
task: multiple-choice

models:
  panel: ollama/llama3.2:3b

agents:
  panel: { count: 9, model: panel, temperature: 0.7 }
supervisor: plurality

factors:
  graph:
    isolated: { topology: isolated }
    ring: { topology: ring }
    star: { topology: star }
    tree: { topology: tree }
    grid: { topology: grid }
    small-world: { topology: { watts-strogatz: { degree: 4, rewire: 0.2 } } }
    complete: { topology: complete }
