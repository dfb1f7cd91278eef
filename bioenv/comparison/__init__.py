"""TEMPORARY: see bioenv.scoring."""
