"""The place that version 0.1 documented for the score of BodyFewShot-v0."""

from bioenv.scoring.few_shot import FewShotScore, few_shot_score

__all__ = ["FewShotScore", "few_shot_score"]
