"""
A merchant's file -> products.

    file -> rows (tables) -> a plan (planning) -> entries -> drafts -> stored products (merging, running)
"""

from catalog.importing.errors import UnusableFile
from catalog.importing.formats import FORMATS
from catalog.importing.plan import Column, Plan, Role
from catalog.importing.planning import make_plan
from catalog.importing.report import Progress, Remark, Report
from catalog.importing.running import dry_run, import_file, run_import
from catalog.importing.tables import MAX_BYTES, decoding_once

__all__ = [
    "FORMATS",
    "MAX_BYTES",
    "Column",
    "Plan",
    "Progress",
    "Remark",
    "Report",
    "Role",
    "UnusableFile",
    "decoding_once",
    "dry_run",
    "import_file",
    "make_plan",
    "run_import",
]
