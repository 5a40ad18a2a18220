"""A visitor's fit, in a thread of its own: her page stays alive, and a server runs one fit at a time."""

import threading
import time
from collections.abc import Callable

from ..analysis.fitting.fit import Fit, Progress
from ..errors import ILScreenError, InputError

MAX_MINUTES = 30
_UNWATCHED_S = 150  # long enough for a look at another page
_ONE_FIT = threading.Lock()


class Job:
    """Ends with a `fit` or an `error`. Reading `running` tells it that its visitor is still there."""

    def __init__(self, work: Callable[[Progress], Fit]) -> None:
        if not _ONE_FIT.acquire(blocking=False):
            raise InputError("Another model is being trained on this server. Try again in a minute.")
        self.done, self.step, self.error = 0.0, "Starting", ""
        self.fit: Fit | None = None
        self._started = self._watched = time.monotonic()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        self._watched = time.monotonic()
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopped = True

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, work: Callable[[Progress], Fit]) -> None:
        try:
            self.fit = work(self._progress)
        except ILScreenError as error:
            self.error = str(error)
        except Exception as error:  # a library's message may quote her table, so it is not logged
            self.error = f"The fit failed ({type(error).__name__}). Try other learners or descriptors."
        finally:
            _ONE_FIT.release()

    def _progress(self, done: float, step: str) -> None:
        now = time.monotonic()
        if self._stopped or now - self._watched > _UNWATCHED_S:
            raise InputError(
                "The fit was stopped." if self._stopped else "The fit stopped when you left the page."
            )
        if now - self._started > 60 * MAX_MINUTES:
            raise InputError(
                f"A fit on the page may take {MAX_MINUTES} minutes. Run longer ones with ilscreen fit."
            )
        self.done, self.step = done, step
