"""Playing a call's stages in order, with a checkpoint from which it can resume."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, Generic, TypedDict, TypeVar

from tonga_balls._core.errors import shown
from tonga_balls._core.stopping import keeping_partial
from tonga_balls._native import VERSION, flag, seed_or_fresh
from tonga_balls._simulation.backend import Backend
from tonga_balls._simulation.job import Job
from tonga_balls._simulation.loop import play_games
from tonga_balls._simulation.parts import Part
from tonga_balls._simulation.progress import Report, counting_from, progress_bar


class Stage(ABC):
    """A job with the count of its games: a whole simulation, or one pairing."""

    job: Job
    planned: range

    @property
    @abstractmethod
    def games(self) -> int:
        """How many games are counted. Their data is complete whenever an exception arrives."""

    @abstractmethod
    def add(self, part: Part) -> bool | None:
        """Counts the next games, and returns true if it needs no more."""

    @abstractmethod
    def saved(self) -> Any:
        """The counted games, as plain values that any release can unpickle."""

    @abstractmethod
    def restore(self, saved: Any) -> None: ...

    def play(self, backend: Backend, report: Report | None) -> None:
        """Plays the games that are not yet counted."""
        if unplayed := self.planned[self.games :]:
            play_games(self.job, unplayed, backend, self.add, report)


class Checkpoint(TypedDict):
    arguments: dict[str, Any]
    """The call's arguments that affect its results."""
    games: int
    stages: list[Any] | None
    """What each stage saved, or `None` if the run has finished."""


class Resumable:
    _checkpoint: Checkpoint | None = None


_R = TypeVar("_R", bound=Resumable)
_S = TypeVar("_S", bound=Stage)


class Run(Generic[_R]):
    def __init__(
        self,
        kind: type[_R],
        resume: _R | None,
        seed: int | None,
        threads: int | None,
        executor: Executor | None,
        progress: bool,
    ) -> None:
        if resume is not None and not isinstance(resume, kind):
            raise TypeError(
                f"resume must be the same call's partial {kind.__name__}, not {shown(resume)}"
            )
        self._resume, self._earlier = resume, Checkpoint(arguments={}, games=0, stages=[])
        if resume is not None:
            if resume._checkpoint is None:
                raise ValueError("results that were added, or are from before 0.4, cannot resume")
            self._earlier = resume._checkpoint
        self.seed = seed_or_fresh(self._earlier["arguments"].get("seed") if seed is None else seed)
        self._backend, self._progress = Backend.of(threads, executor), flag("progress", progress)

    def play(
        self,
        arguments: dict[str, Any],
        total: int,
        stages: Iterable[_S],
        results: Callable[[list[_S]], _R],
        status: Callable[[], tuple[int, str]] | None = None,
    ) -> _R:
        """`results` gets the stages that have games. `total` and `status` are for the bar."""
        arguments = {"version": VERSION, "seed": self.seed} | arguments
        for name, earlier in self._earlier["arguments"].items():
            if earlier != arguments[name]:
                was, now = shown(earlier), shown(arguments[name])
                change = f"was {was}, and is now {now}" if was != now else "has other contents"
                raise ValueError(f"resume is from a call with other arguments: {name} {change}")
        begun, saved, is_finished = list[_S](), self._earlier["stages"], False

        def work() -> None:
            nonlocal is_finished
            if saved is None:
                return
            with progress_bar(total, self._progress, status, done=self._earlier["games"]) as bar:
                done = 0
                for number, stage in enumerate(stages):
                    if number < len(saved):
                        stage.restore(saved[number])
                    begun.append(stage)
                    stage.play(self._backend, counting_from(done + stage.games, bar))
                    done += stage.games
            is_finished = True

        def so_far() -> _R | None:
            counted = [stage for stage in begun if stage.games]
            if (games := sum(stage.games for stage in counted)) <= self._earlier["games"]:
                return self._resume
            found, kept = results(counted), None if is_finished else [s.saved() for s in counted]
            vars(found)["_checkpoint"] = Checkpoint(arguments=arguments, games=games, stages=kept)
            return found

        return keeping_partial(work, so_far)
