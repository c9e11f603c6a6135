"""Imports a file into the shop in DATA_DIR. Prints, as JSON, the seconds after start-up and the memory it added."""

import io
import json
import resource
import sys
import time

import django
from django.core.management import call_command, load_command_class


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    django.setup()
    command = load_command_class("catalog", "import_catalog")
    before, started, used = peak_megabytes(), time.perf_counter(), time.process_time()
    call_command(command, sys.argv[1], stdout=io.StringIO(), stderr=io.StringIO())
    seconds = {"seconds": time.perf_counter() - started, "processor seconds": time.process_time() - used}
    print(json.dumps(seconds | {"added megabytes": peak_megabytes() - before}))


if __name__ == "__main__":
    main()
