"""Sharing trials among workers: on this machine, or on a Dask cluster."""

import threading
import time
import uuid
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

lazy from distributed import Client
lazy from joblib import cpu_count  # which knows a container's limits

from bioenv.errors import BioenvError, check_number, require_extra
from bioenv.scoring.worker import Job, Lost, Worker

_BATCH_SECONDS = 0.2  # long enough to hide a round trip, and short enough to lose to Ctrl+C
_CONNECT_SECONDS = 10


class Runner(Protocol):
    def run(self, job: Job, items: Sequence[Any], time_limit: float) -> list[Any]: ...


@dataclass
class _Series:
    agent: str
    waiting: deque[Any]
    time_limit: float
    batch: int = 1
    workers: int = 0


@dataclass(frozen=True)
class Pool:
    workers: Sequence[Runner]
    threads: ThreadPoolExecutor  # one waits for each worker
    time_limits: Mapping[str, float]  # by agent: the seconds for one item
    _loaded: set[tuple[int, str]] = field(default_factory=set)  # which worker has met which agent

    def run(self, job: Job, series: Mapping[str, Iterable[Any]]) -> Iterator[tuple[Any, Any]]:
        """Each item with its answer, as they finish. One `Lost` stands for the rest of its series.

        A series holds one agent's items. Workers take different series while they can, so an agent
        that hangs holds up only one of them.
        """
        queues = [
            _Series(name, deque(items), self.time_limits[name]) for name, items in series.items()
        ]
        idle, finished = list(self.workers), list[tuple[Any, Any]]()
        running: dict[Future[list[Any]], tuple[Runner, _Series, list[Any], float]] = {}
        while True:
            while idle and (unfinished := [queue for queue in queues if queue.waiting]):
                worker = idle.pop()
                queue = self._next_for(worker, unfinished)
                items = [queue.waiting.popleft() for _ in range(queue.batch) if queue.waiting]
                queue.workers += 1
                future = self.threads.submit(worker.run, job, items, queue.time_limit)
                running[future] = worker, queue, items, time.monotonic()
            yield from finished
            if not running:
                return
            finished = []
            # On Windows, a wait without a timeout is deaf to Ctrl+C.
            for future in wait(running, 0.5, FIRST_COMPLETED).done:
                worker, queue, items, start = running.pop(future)
                idle.append(worker)
                queue.workers -= 1
                is_quick = time.monotonic() - start < _BATCH_SECONDS
                queue.batch = 2 * len(items) if is_quick else max(1, len(items) // 2)
                answers = future.result()
                if isinstance(answers[-1], Lost):
                    items += queue.waiting
                    queue.waiting.clear()
                    answers += answers[-1:] * (len(items) - len(answers))
                finished += zip(items, answers, strict=True)

    def _next_for(self, worker: Runner, unfinished: list[_Series]) -> _Series:
        """Of the series with the fewest workers, one whose libraries this worker has loaded."""
        loaded = self._loaded
        queue = min(unfinished, key=lambda s: (s.workers, (id(worker), s.agent) not in loaded))
        loaded.add((id(worker), queue.agent))
        return queue


@contextmanager
def open_pool(
    shared: Any, jobs: int | None, cluster: str | None, time_limits: Mapping[str, float]
) -> Iterator[Pool]:
    if jobs is not None and jobs != -1:
        check_number("jobs", jobs, 1, 1024, whole=True)
    count = None if jobs == -1 else jobs
    if cluster is not None:
        with _on_cluster(cluster, shared, count) as (remotes, threads):
            yield Pool(remotes, threads, time_limits)
        return
    workers = [Worker(shared) for _ in range(count or cpu_count())]
    threads = ThreadPoolExecutor(len(workers))
    try:
        yield Pool(workers, threads, time_limits)
    finally:
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            worker.close()


@contextmanager
def _on_cluster(
    address: str, shared: Any, count: int | None
) -> Iterator[tuple[list[Runner], ThreadPoolExecutor]]:
    require_extra("cluster", "distributed", "a Dask cluster")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise BioenvError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        client.wait_for_workers(1)
        count = count or sum(client.nthreads().values())
        remote = _Remote(client, uuid.uuid4().hex, client.scatter(shared, hash=False))
        threads = ThreadPoolExecutor(count)
        try:
            yield [remote] * count, threads
        finally:
            threads.shutdown(wait=False)
            client.run(_close_there, remote.run_id)


@dataclass(frozen=True)
class _Remote:
    """Dask's workers hand each batch to a `Worker`, so no agent can take the cluster down."""

    client: Any
    run_id: str
    shared: Any

    def run(self, job: Job, items: Sequence[Any], time_limit: float) -> list[Any]:
        batch = _Batch(self.run_id, time_limit, job, items)
        return self.client.submit(batch.run_there, self.shared, pure=False).result()


_workers_there: dict[str, dict[int, Worker]] = defaultdict(dict)  # by run, and then by thread


@dataclass(frozen=True)
class _Batch:
    run_id: str
    time_limit: float
    job: Job
    items: Sequence[Any]

    def run_there(self, shared: Any) -> list[Any]:
        workers = _workers_there[self.run_id]
        worker = workers.setdefault(threading.get_ident(), Worker(shared))
        return worker.run(self.job, self.items, self.time_limit)


def _close_there(run_id: str) -> None:
    for worker in _workers_there.pop(run_id, {}).values():
        worker.close()
