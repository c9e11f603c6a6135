"""The terms in which kinds.py declares each kind of data."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Shopper:
    """Every key by which rows may lead to one person."""

    user: User | None = None
    profiles: tuple[str, ...] = ()
    conversations: tuple[str, ...] = ()
    carts: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()


def delete(batch: QuerySet[Any]) -> int:
    return batch.delete()[1].get(batch.model._meta.label, 0)


@dataclass(frozen=True)
class Job(ABC):
    name: str
    title: StrOrPromise

    @abstractmethod
    def count(self) -> int:
        """How many rows are due."""

    @abstractmethod
    def clear_some(self, most: int) -> int | None:
        """How many rows one short transaction cleared, or None once nothing is due."""


@dataclass(frozen=True)
class Expiry(Job):
    """`due` is what has had its time. `clear` takes a few of those rows out of it, atomically, and says how many."""

    due: Callable[[], QuerySet[Any]]
    clear: Callable[[QuerySet[Any]], int] = delete

    def count(self) -> int:
        return self.due().count()

    def clear_some(self, most: int) -> int | None:
        keys = list(self.due().values_list("pk", flat=True)[:most])
        return self.clear(self.due().filter(pk__in=keys)) if keys else None


@dataclass(frozen=True, slots=True)
class Kind:
    """One kind of personal data."""

    name: str
    title: StrOrPromise
    models: tuple[type[Model], ...]
    export: Callable[[Shopper], object]  # anything that DjangoJSONEncoder takes
    erase: Callable[[Shopper], str | None]  # returns, for the shopper, what has to be kept and until when
    period: Callable[[], str]  # for the shopper: how long it is kept
    jobs: tuple[Job, ...] = ()
