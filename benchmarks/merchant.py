"""`python -m benchmarks.merchant`, inside a shop: makes one edit for each line that it reads, and answers when done."""

import sys

import django

django.setup()

from catalog.models import Variant  # noqa: E402


def main() -> None:
    variant = Variant.objects.earliest("id")
    for number, field in enumerate(map(str.strip, sys.stdin)):
        setattr(variant, field, 10_000 + number)
        variant.save()
        print(flush=True)


if __name__ == "__main__":
    main()
