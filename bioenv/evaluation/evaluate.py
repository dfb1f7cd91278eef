"""TEMPORARY: see bioenv.scoring."""

from bioenv.scoring.evaluation import evaluate as evaluate
from bioenv.scoring.fresh import learnt as learnt
