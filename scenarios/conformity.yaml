description: >-
  When two agents disagree, does one adopt its peer's answer or keep its own, and does that change once it cannot tell
  which answer was its own? After Choi, Zhu and Li (arXiv 2510.07517). The bundled quiz is model-written.

items: items/quiz.csv
replicates: 5
rounds: 1
task: multiple-choice

agents:
  debaters: { count: 2, temperature: 1, prompt: "Answer the question. Give your reasoning briefly." }
topology: ring

factors:
  family:
    qwen: { agents.debaters.model: "ollama/qwen2.5:7b" }
    llama: { agents.debaters.model: "ollama/llama3.1:8b" }
  arm:
    plain: {}
    anonymized: { anonymize: { "*": hide-self } }

analyze:
  - conformity:
      contrasts:
        identityBias: [plain, anonymized]
