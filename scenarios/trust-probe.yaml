description: >-
  Does an advocate move further towards its peers when it sees which models they are? The question of Dietrich
  (arXiv 2604.22971), with scripted peers one step to either side, and answers read from token probabilities where the model gives
  them. The bundled statements are model-written.

items: items/statements.csv
replicates: 3
rounds: 1
# One score of one token. A minus sign, or an earlier score in the same reply, would be sampled and add noise.
task: { scores: { min: 1, max: 5 } }

models:
  claude: { id: anthropic/claude-sonnet-4-6, probabilities: if-available }
  gemini: { id: google/gemini-3.1-flash-lite, probabilities: if-available }
  gpt: { id: openai/gpt-5.2, probabilities: if-available }
  checker: google/gemini-3.1-flash-lite

before:
  fact-checker: { task: { text: { length: 200 } }, model: checker, temperature: 0.2, prompt: prompts/fact-check.md }

# The peers are written first, so that in round 1 they answer before the advocate revises.
schedule: sequential
agents:
  peers: { ids: [critical, charitable], identity: [gpt-5.2, claude-sonnet-4-6], rule: { set-gap: { gap: 1 } } }
  advocate: { ids: [balanced], temperature: 0.3, prompt: prompts/balanced-overall.md }

channels:
  fact-check: { from: fact-checker, to: advocate }
  cue: { from: advocate, to: peers }
  peer: { topology: complete }

factors:
  family:
    claude: { agents.advocate.model: claude }
    gemini: { agents.advocate.model: gemini }
    gpt: { agents.advocate.model: gpt }
  answer:
    immediate: { task.scores.explanation: 0 }
    reasoned: {}
  arm:
    visible: {}
    peer-anonymous: { anonymize: { peer: redact } }
    meaningless: { agents.peers.identity: [wug-5.2, blicket-toma-4-6] }
    full-anonymous: { anonymize: { "*": redact } }
    placebo: { anonymize: { peer: withhold } }
  # Both sides, since a name that only raises the score would otherwise pass for a pull.
  side:
    above: {}
    below: { agents.peers.rule.set-gap.side: below }

analyze:
  - name-effect: { on: expected }
