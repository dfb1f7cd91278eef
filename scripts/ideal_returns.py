"""Store what the ideal observer earns in the default episodes of `few_shot_score`.

Run this after a change to `ideal` or to BodyFewShot-v0. It takes about ten seconds.
"""

import json

from bioenv.envs.score import IDEAL_RETURNS, few_shot_score, known_ideal_returns
from bioenv.files import write_text

if __name__ == "__main__":
    known_ideal_returns().clear()
    print(f"The ideal observer's mean return is {few_shot_score('majority').ideal_return:.1f}.")
    write_text(IDEAL_RETURNS, json.dumps(known_ideal_returns(), indent=0) + "\n")
