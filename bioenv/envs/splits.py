"""TEMPORARY: the pool has moved to bioenv.splits.pool."""

from bioenv.splits.pool import RulePool as RulePool
