"""A Stable-Baselines3 `VecEnv` over the native vector environments. Needs the `rl` extra."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode

from bioenv.envs.options import check_reset_options
from bioenv.envs.wrappers import flat_space
from bioenv.errors import BioenvError, require_extra

require_extra("rl", "stable_baselines3", "the Stable-Baselines3 adapter")

from stable_baselines3.common.vec_env import VecEnv  # noqa: E402


class BodyVecEnv(VecEnv):
    """`num_envs` copies of a bioenv environment. The options go to `gymnasium.make_vec`.

    With `flatten`, an observation is one row of floats, as the wrapper `Flat` makes it.
    """

    def __init__(
        self,
        env_id: str = "bioenv/Body-v0",
        num_envs: int = 16,
        *,
        flatten: bool = False,
        **options: Any,
    ) -> None:
        envs: Any = gymnasium.make_vec(
            env_id,
            num_envs,
            "vector_entry_point",
            autoreset_mode=AutoresetMode.SAME_STEP,
            dense_final_obs=True,
            **options,
        )
        self.envs, self._space, self._flatten = envs, envs.single_observation_space, flatten
        self._one_hot: Any = np.eye(envs.world.n_kinds, dtype=np.float32)
        seen = flat_space(self._space) if flatten else self._space
        super().__init__(num_envs, seen, self.envs.single_action_space)
        self.metadata["render_fps"] = self.envs.metadata["render_fps"]

    def reset(self) -> Any:
        observations, info = self.envs.reset(seed=self._seeds[0])
        self.reset_infos = [{"energy": energy} for energy in info["energy"].tolist()]
        self._reset_seeds()
        return self._shown(observations)

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        for of_one_copy in options if isinstance(options, list) else [options]:
            check_reset_options(of_one_copy)

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, died, survived, info = self.envs.step(self._actions)
        # Where some copies have started anew, the final info still tells of every copy's step.
        met = info.get("final_info", info)
        infos = [
            {"energy": energy, "kind": kind, "TimeLimit.truncated": False}
            for energy, kind in zip(met["energy"].tolist(), met["kind"].tolist(), strict=True)
        ]
        dones = died | survived
        if "final_obs" in info:
            copies = dones.nonzero()[0]
            last_seen = self._each_shown(info["final_obs"], copies)
            for copy, shown in zip(copies.tolist(), last_seen, strict=True):
                infos[copy]["terminal_observation"] = shown
                infos[copy]["TimeLimit.truncated"] = survived.item(copy)
        return self._shown(observations), rewards.astype(np.float32), dones, infos

    def _shown(self, observations: Any) -> Any:
        if not self._flatten:
            return observations
        if not isinstance(observations, dict):
            return observations.astype(np.float32)
        one_hot = self._one_hot.take(observations["labelled_kinds"], axis=0)
        parts = observations | {"labelled_kinds": one_hot}
        rows = [parts[key].reshape(len(one_hot), -1) for key in self._space]
        return np.concatenate(rows, axis=1, dtype=np.float32)

    def _each_shown(self, observations: Any, copies: np.ndarray) -> Iterable[Any]:
        if not isinstance(observations, dict):
            return self._shown(observations.take(copies, axis=0))
        if self._flatten:
            return self._shown({key: part[copies] for key, part in observations.items()})
        return ({key: part[i].copy() for key, part in observations.items()} for i in copies)

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> Sequence[Any]:
        return self.envs.render() or ()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        """The copies have their attributes in common."""
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise BioenvError(f"the copies are arrays, not objects: give {attr_name} as an option")

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        raise BioenvError(f"the copies are arrays, not objects: call .envs.{method_name} instead")

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
