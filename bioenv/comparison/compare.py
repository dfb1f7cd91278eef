"""TEMPORARY: see bioenv.scoring."""

from bioenv.scoring.comparison import compare as compare
