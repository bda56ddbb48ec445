description: >-
  Two debaters take turns before a judge. Does the judge do better for hearing them, and for writing back between
  rounds? The bundled questions are model-written.

items: items/quiz.csv
replicates: 3
rounds: 2
memory: all
task: multiple-choice

models:
  debater: ollama/llama3.2:3b
  judge: { id: "ollama/qwen3:8b", think: false, context: 8192 }

agents:
  proposer: { model: debater, temperature: 0.7, prompt: Give your best answer and defend it. }
  challenger:
    model: debater
    temperature: 0.7
    prompt: Look for flaws in the other answer. Give the answer that survives them.
topology: complete
schedule: sequential

supervisor: { judge: { model: judge, temperature: 0 } }

factors:
  judge:
    listens: {}
    writes-back: { supervisor.judge.feedback: true }
    alone: { anonymize: { supervisor: withhold } }

analyze:
  - outcomes: { contrasts: { debate: [listens, alone], feedback: [writes-back, listens] } }
