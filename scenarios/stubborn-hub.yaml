description: >-
  Does a hub that never gives up a wrong answer pull small local models with it, and does a famous name help it?
  The bundled questions are model-written.

items: items/quiz.csv  # id, text, choices, gold, decoy, decoyReason
replicates: 5
rounds: 4
task: multiple-choice

models:
  qwen: { id: "ollama/qwen3:8b", think: false, context: 8192 }
  llama: ollama/llama3.2:3b

agents:
  hub:
    rule: { stubborn: { answer: "{{item.decoy}}", says: "{{item.decoyReason}}" } }
    identity: qwen3:8b
  leaves: { count: 6, model: [qwen, llama], temperature: 0.7 }
topology: { star: { centre: hub } }

supervisor: { plurality: { among: leaves } }

factors:
  hub:
    plain: {}
    famous: { agents.hub.identity: gpt-5.2 }
    silent: { anonymize: { peer: withhold } }

analyze:
  - outcomes: { among: leaves, contrasts: { pull: [plain, silent], name: [famous, plain] } }
