"""The ring protocol as an Inspect AI task, with its log on.

usage: inspect_ring.py JOB.json
"""

import json
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, ResponseSchema, get_model
from inspect_ai.solver import solver
from inspect_ai.util import collect

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)
config = GenerateConfig(
    temperature=0.7,
    response_schema=ResponseSchema(name="reply", json_schema=job["schema"], strict=True),
)


async def speak(text, answers, agent):
    if answers:
        own, heard = (json.dumps(answers[index], separators=(",", ":")) for index in (agent, agent - 1))
        text += job["revision"].replace("OWN", own).replace("HEARD", heard)
    messages = [ChatMessageSystem(content=job["system"]), ChatMessageUser(content=text)]
    return json.loads((await get_model().generate(messages, config=config)).completion)


@solver
def ring():
    async def solve(state, generate):
        answers = None
        for _ in range(job["rounds"] + 1):
            answers = await collect(*(speak(state.input_text, answers, agent) for agent in range(job["agents"])))
        state.store.set("answers", answers)
        return state

    return solve


(log,) = eval(
    Task(dataset=[Sample(input=text) for text in job["cases"]], solver=ring()),
    model=get_model("openai-api/local/mock", base_url=job["url"], api_key="none"),
    max_connections=job["inFlight"],
    log_dir=job["folder"],
    display="none",
)
if log.status != "success":
    sys.exit(log.error.message)
