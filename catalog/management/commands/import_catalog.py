import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from catalog.importing import (
    FORMATS,
    Plan,
    Progress,
    Remark,
    Report,
    Role,
    UnusableFile,
    decoding_once,
    dry_run,
    make_plan,
    run_import,
)
from catalog.importing.tables import ENCODINGS

REMARKS_SHOWN = 20


def column_role(written: str) -> tuple[str, Role]:
    header, _equals, role = written.rpartition("=")
    return header, Role(role)


class Command(BaseCommand):
    help = "Add and update products from a sheet, a Shopify or WooCommerce export, or a Google Merchant feed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=column_role,
            metavar="HEADER=ROLE",
            help=f"say what a column means; with no header, give its number. Roles: {', '.join(Role.values)}",
        )
        parser.add_argument("--encoding", choices=ENCODINGS, default="")
        parser.add_argument("--decimal-mark", choices=[".", ","], default="", metavar="MARK", help="a point or a comma")

    @decoding_once()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            plan = make_plan(
                file, roles=dict(options["column"]), encoding=options["encoding"], decimal_mark=options["decimal_mark"]
            )
            self.show_plan(plan)
            report = dry_run(file, plan) if options["dry_run"] else run_import(file, plan, self.show_progress)
        except UnusableFile as error:
            raise CommandError(str(error)) from error
        if options["json"]:
            self.stdout.write(as_json(report))
        else:
            self.show_report(report)

    def note(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    def show_plan(self, plan: Plan) -> None:
        if plan.problems:
            return
        self.note(str(FORMATS[plan.format].label))
        for role in Role:
            if headers := [column.header for column in plan.columns if column.role == role and column.samples]:
                self.note(f"  {role.label}: {', '.join(headers)}")

    def show_progress(self, progress: Progress) -> None:
        self.note(_("%(done)s of %(rows)s rows") % {"done": progress.rows_done, "rows": progress.rows})

    def show_report(self, report: Report) -> None:
        summary = _(
            "Products: %(products)s (%(added)s added, %(changed)s changed). "
            "Variants: %(variants)s (%(not_for_sale)s not for sale)."
        )
        self.stdout.write(summary % asdict(report))
        self.show_remarks(_("Rejected rows: %(count)s"), report.rejected)
        self.show_remarks(_("Warnings: %(count)s"), report.warnings)

    def show_remarks(self, heading: str, remarks: list[Remark]) -> None:
        if remarks:
            self.stdout.write(heading % {"count": len(remarks)})
        for remark in remarks[:REMARKS_SHOWN]:
            self.stdout.write("  " + _("Row %(row)s: %(reason)s") % asdict(remark))
        if len(remarks) > REMARKS_SHOWN:
            self.stdout.write("  " + _("Use --json to see them all."))


def as_json(report: Report) -> str:
    whole = asdict(report)
    keys = ["products", "variants", "rejected", *(["not_for_sale", "warnings"] if report.warnings else [])]
    return json.dumps({key: whole[key] for key in keys})
