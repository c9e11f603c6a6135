"""What would be too large a list in memory."""

import marshal
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Plain values in a temporary file with no name, which is gone when it is closed or the process dies."""

    def __init__(self, items: Iterable[Item], page_size: int = 200) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._ends, self._page_size = array("q", [0]), page_size
        remaining = iter(items)
        try:
            while page := list(islice(remaining, page_size)):
                self._ends.append(self._ends[-1] + self._file.write(marshal.dumps(page)))
        except BaseException:
            self.close()
            raise

    def __iter__(self) -> Iterator[Item]:
        for number in range(len(self._ends) - 1):
            yield from self._page(number)

    def __getitem__(self, index: int) -> Item:
        number, place = divmod(index, self._page_size)
        return self._page(number)[place]

    def close(self) -> None:
        self._file.close()

    def _page(self, number: int) -> list[Item]:
        self._file.seek(self._ends[number])
        return marshal.loads(self._file.read(self._ends[number + 1] - self._ends[number]))
