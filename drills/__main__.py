import argparse
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import drills


def main() -> int:
    found = (import_module(f"drills.{one.name}") for one in pkgutil.iter_modules(drills.__path__) if one.name[0] != "_")
    known = {
        module.__name__.removeprefix("drills.").replace("_", "-"): module for module in found if hasattr(module, "run")
    }
    parser = argparse.ArgumentParser("python -m drills", description="Exits non-zero if anything was lost.")
    parser.add_argument("name", nargs="?", choices=known, help="without one, every drill runs")
    chosen = parser.parse_args().name
    failed = False
    for name in [chosen] if chosen else known:
        print(f"{name}: {str(known[name].__doc__).strip().splitlines()[0]}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                known[name].run(Path(folder))
            except drills.Lost as loss:
                print(f"  FAILED: {loss}")
                failed = True
    return failed


sys.exit(main())
