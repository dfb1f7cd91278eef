"""Prints what the browser's agents decide, as JSON. It runs natively and on Pyodide."""

import hashlib
import json

import numpy as np

import bioenv
from bioenv.cells import CELL_WORLD
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.challenge import DIFFICULTIES, Challenge
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.verdict import judge
from bioenv.jit import BROWSER_KERNELS

# Near divergence, training is chaotic: one different bit would show in the decisions.
AGENTS = ("mlp", "mlp(learning_rate=1.1, patience=None)", "mlp(init_std=1)", "id3", "bayes", "meta")
LESSONS = [(CELL_WORLD, count) for count in (3, 15, 15, 15, 15, 120)]
LESSONS.append((bioenv.generate_world(6, 3, 4), 20))


def decisions(spec, world, count, seed):
    labels = bioenv.draw_task(seed, seed, count=count, world=world, noise=0.1).labels
    bits = world.bits_of(np.arange(world.size))
    try:
        agent = bioenv.make_agent(spec, seed, world=world).fit(labels.X, labels.y)
    except bioenv.BioenvError as error:
        return str(error)
    found = {"kinds": "".join(map(str, agent.predict(bits)))}
    if agent.abilities.asks:
        found["asks"] = agent.ask(bits)
    if spec.startswith("mlp"):
        found["outputs"] = hashlib.sha256(agent.outputs(bits).tobytes()).hexdigest()
    return found


def verdict(mission):
    """The cells that are dealt and met, and what is done with each."""
    attempt = Attempt.start(mission)
    for cell in attempt.waiting:
        attempt = attempt.label(cell, int(mission.rule.kinds[cell]))
    for cell in mission.world.spawnable[::50].tolist() * (mission.labelling == "lab"):
        attempt = attempt.ask_lab(cell)
    judged = judge(attempt)
    lives = [life.meetings for life in (judged.life, judged.rival) if life]
    met = [f"{m.cell}:{m.kind}{m.action}" for meetings in lives for m in meetings]
    return f"{mission.rule} {list(map(int, mission.dealt))} {judged.won} {judged.figure} {met}"


def everything():
    found = {
        spec: [decisions(spec, *lesson, seed) for seed, lesson in enumerate(LESSONS)]
        for spec in AGENTS
    }
    challenges = [Challenge.draw(np.random.default_rng(1), level) for level in DIFFICULTIES]
    missions = MISSIONS | {challenge.code: challenge.mission for challenge in challenges}
    verdicts = {name: verdict(mission) for name, mission in missions.items()}
    return {"decisions": found, "verdicts": verdicts, "kernels": sorted(BROWSER_KERNELS)}


if __name__ == "__main__":
    print(json.dumps(everything()))
