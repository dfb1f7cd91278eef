"""Any agent as a scikit-learn classifier of raw tables."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.learning.fitting import estimate, fit_task
from bioenv.learning.insight import Insight
from bioenv.learning.lookup import AgentSpec, make_agent
from bioenv.rules import ClassColumn
from bioenv.tables import encode_rows, make_world
from bioenv.tasks import Task
from bioenv.world import Floats, World


class Classifier(ClassifierMixin, BaseEstimator):
    """Takes DataFrames or arrays of text, numbers and missing values, and any class labels.

    `agent` is whatever `make_agent` takes. After `fit`, `world_` is the table as it was understood,
    with numbers in bands, and `agent_` is the fitted agent.
    """

    def __init__(self, agent: AgentSpec = "bayes", seed: int = 0) -> None:
        self.agent = agent
        self.seed = seed

    def fit(self, X: Any, y: ArrayLike) -> Self:
        if y is None:
            raise BioenvError("Classifier requires y to be passed, but the target y is None")
        columns, classes = self._columns(X, reset=True), column_or_1d(y, warn=True)
        check_consistent_length(X, classes)
        if classes.dtype == object and len(set(map(type, classes))) > 1:
            raise BioenvError("y has missing classes, or mixes text with numbers")
        check_classification_targets(classes)
        self.classes_ = np.unique(classes)
        if len(self.classes_) < 2:
            raise BioenvError("there is only one class, and a classifier needs two")
        world = self.world_ = make_world(columns, classes)
        agent = make_agent(self.agent, self.seed, world)
        if agent.abilities.reference:
            raise BioenvError(f"agent {self.agent} is only a reference, and cannot classify rows")
        self.agent_ = fit_task(agent, Task(ClassColumn(world=world), Labels.of_table(world)))
        return self

    def predict_proba(self, X: Any) -> Floats:
        rows = self._rows(X)  # first, since it says if there has been no fit
        return estimate(self.agent_, rows)

    def predict(self, X: Any) -> NDArray[Any]:
        rows = self._rows(X)
        kinds = [self.agent_.predict(rows.bits_of(ids)) for ids in rows.chunks()]
        return self.classes_[np.concatenate(kinds)]

    def explain(self) -> Insight:
        """The agent's rules, tree or network."""
        check_is_fitted(self)
        if not self.agent_.abilities.explains:
            raise BioenvError(f"agent {self.agent} cannot explain itself. Try bayes or id3.")
        return self.agent_.explain()  # type: ignore[attr-defined]

    def _rows(self, X: Any) -> World:
        check_is_fitted(self)
        values = encode_rows(self.world_, self._columns(X, reset=False))
        for attribute, column in zip(self.world_.attributes, values.T, strict=True):
            if len(column) > 1 and (column < 0).all():
                problem = f"no value in the column {attribute.name} is one that fit saw"
                warnings.warn(f"{problem}, so it is ignored", stacklevel=3)
        return self.world_.with_rows(values)

    def _columns(self, X: Any, reset: bool) -> dict[str, ArrayLike]:
        if hasattr(X, "columns"):  # a DataFrame, whose columns each keep their type
            validate_data(self, X, reset=reset, skip_check_array=True)
            columns = [X[name] for name in X.columns]
        else:
            # NumPy would turn the numbers of a list's rows into text.
            rows = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
            columns = validate_data(self, rows, reset=reset, dtype=None, ensure_all_finite=False).T
        names = getattr(self, "feature_names_in_", [f"x{n}" for n in range(len(columns))])
        return dict(zip(names, columns, strict=True))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags
