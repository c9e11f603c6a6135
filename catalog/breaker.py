"""The circuit breaker in front of an outside endpoint."""

import threading
import time
from dataclasses import dataclass, field

FAILURES_TO_PAUSE = 3
PAUSE_SECONDS = 30


@dataclass
class Breaker:
    """One for each endpoint in each process."""

    failures: int = 0
    next_try: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def admits(self) -> bool:
        """While paused, one call in each pause is let through to try the endpoint."""
        with self._lock:
            if self.failures >= FAILURES_TO_PAUSE:
                if time.monotonic() < self.next_try:
                    return False
                self.next_try = time.monotonic() + PAUSE_SECONDS
            return True

    def note(self, *, failed: bool) -> bool:
        """True if the pause begins with this failure."""
        with self._lock:
            self.failures = self.failures + 1 if failed else 0
            self.next_try = time.monotonic() + PAUSE_SECONDS
            return self.failures == FAILURES_TO_PAUSE
