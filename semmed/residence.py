"""Decides which searches stay in the web server's memory, and has a request wait for room."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")
MAX_SEARCHES = 64
# In papers, of about 13 kB each. Large searches and small ones have room of their own, so that a
# large search and its background never push each other out.
LARGE = 2_500
ROOM_FOR_LARGE, ROOM_FOR_SMALL = 16_000, 7_000
WAIT_SECONDS = 120


@dataclass
class _Resident(Generic[T]):
    value: T
    size: int = 0
    # The threads whose requests use it. Forgetting it under them would free nothing.
    users: set[int] = field(default_factory=set)


class Residence(Generic[T]):
    """Keeps the most recently used values that fit, and any that is in use."""

    def __init__(self, new: Callable[[], T]) -> None:
        self._new = new
        self._residents: OrderedDict[Hashable, _Resident[T]] = OrderedDict()
        self._changed = threading.Condition()

    def use(self, key: Hashable) -> T:
        with self._changed:
            if key not in self._residents:
                self._residents[key] = _Resident(self._new())
            self._residents.move_to_end(key)
            self._residents[key].users.add(threading.get_ident())
            if len(self._residents) > MAX_SEARCHES and (idle := self._idle(key)):
                del self._residents[next(iter(idle))]
            return self._residents[key].value

    def release(self, **_: object) -> None:
        """Ends this thread's use of everything."""
        with self._changed:
            for resident in self._residents.values():
                resident.users.discard(threading.get_ident())
            self._changed.notify_all()

    def grow(self, key: Hashable, size: int) -> None:
        """Makes room for a value in use. One that is too large for the room has it to itself."""
        large, freed = size >= LARGE, 0
        room = max(0, (ROOM_FOR_LARGE if large else ROOM_FOR_SMALL) - size)

        def rivals() -> dict[Hashable, int]:
            sizes = {k: resident.size for k, resident in self._residents.items() if k != key}
            return {k: n for k, n in sizes.items() if n and (n >= LARGE) == large}

        def would_fit() -> bool:
            idle = self._idle(key)
            return sum(n for k, n in rivals().items() if k not in idle) <= room

        with self._changed:
            # Only a newcomer waits, since two that held room could wait for each other.
            if large and not self._residents[key].size:
                self._changed.wait_for(would_fit, WAIT_SECONDS)
            self._residents[key].size = size
            for other in self._idle(key):
                if other in rivals() and sum(rivals().values()) > room:
                    freed += self._residents.pop(other).size
        if freed >= LARGE:
            # Cycles keep a forgotten corpus alive, and a full collection is otherwise very rare.
            gc.collect()

    def _idle(self, wanted: Hashable) -> list[Hashable]:
        """Those that no other thread is using, the least recently used first."""
        me = {threading.get_ident()}
        return [
            k for k, resident in self._residents.items() if k != wanted and resident.users <= me
        ]
