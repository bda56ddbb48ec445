# yaml-language-server: $schema=delibera.schema.json
description: Does a panel that debates answer better than one whose members never hear each other?

items: items.csv
replicates: 5
rounds: 2 # Rounds 0 to 2. In round 0 every agent answers alone.
task: multiple-choice

# `simulated` needs no key or server, and knows no facts, so it is right only by chance.
# For a real model, write its id: ollama/qwen3:8b, openai/gpt-5.2, …
models:
  main: simulated

agents:
  panel:
    count: 3
    model: main
    temperature: 0.7
    prompt: Think it through, then answer.

# `delibera list` shows every plugin, and `delibera list plurality` one plugin's options.
supervisor: plurality

# Each level is a set of changes to the settings above. Every combination of levels is run.
factors:
  arm:
    debate: { topology: complete }
    alone: { topology: isolated }

analyze:
  - outcomes: { contrasts: { debate: [debate, alone] } }
