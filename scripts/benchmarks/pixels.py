"""BodyPixels-v0 against Minigrid's RGB observations, and the pixel learners.

Both environments come from `gymnasium.make`, take the same random actions, and are reset when an
episode ends. Minigrid runs its smallest room, with each of its two RGB wrappers, and the faster
one is the peer. Its tile cache is warm, as our drawings are. Its pictures hold 4,800 to 9,408
values, and ours 13,824 at the default size.
"""

import importlib.util
import timeit
from collections.abc import Iterator

import gymnasium
lazy from minigrid.wrappers import RGBImgObsWrapper, RGBImgPartialObsWrapper

import bioenv
from benchmarks.timing import Result, Skipped, duration, side_by_side, stepping
from bioenv.cells import BITS
from bioenv.pictures.camera import Camera
lazy from agents.vision.reader import train_reader

STEPS = 2000


def against_minigrid() -> Iterator[Result]:
    sizes = Camera.size, 28, 84
    ours = [gymnasium.make("bioenv:bioenv/BodyPixels-v0", size=size) for size in sizes]
    peers = [
        wrapper(gymnasium.make("MiniGrid-Empty-5x5-v0"))
        for wrapper in (RGBImgObsWrapper, RGBImgPartialObsWrapper)
    ]
    jobs = (stepping(env, STEPS) for env in ours + peers)
    rates = [STEPS / seconds for seconds in side_by_side(*jobs)]
    peer = max(rates[len(ours) :])
    for size, rate in zip(sizes, rates, strict=False):
        measured = f"{rate:,.0f} against {peer:,.0f} steps/s"
        yield Result(f"BodyPixels at {size} x {size}, Minigrid", measured, rate / peer)


def learners() -> Iterator[Result]:
    seconds = timeit.timeit(lambda: train_reader(Camera()), number=1)
    yield Result("Train the eye, uncached", duration(seconds), seconds, "s")

    task = bioenv.draw_task(0)
    for name in ("cnn", "dense"):

        def job(name: str = name) -> None:
            bioenv.fit_task(bioenv.make_agent(name), task).predict(BITS)

        [seconds] = side_by_side(job, rounds=3)
        yield Result(f"{name}: fit 15 cells, predict 600", duration(seconds), seconds, "s")


def run() -> Iterator[Result | Skipped]:
    if importlib.util.find_spec("minigrid"):
        yield from against_minigrid()
    else:
        yield Skipped("BodyPixels, Minigrid", "pip install minigrid")
    if importlib.util.find_spec("torch"):
        yield from learners()
    else:
        yield Skipped("The pixel learners", 'pip install ".[vision]"')
