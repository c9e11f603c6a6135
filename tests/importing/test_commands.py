import json

import pytest
from django.core.management import CommandError, call_command

from tests.importing.stored import prices

pytestmark = pytest.mark.django_db


def test_json_goes_to_standard_output_and_progress_to_standard_error(saved, capsys):
    call_command("import_catalog", saved("SKU,Name,Price\nA,Lamp,5\nB,Fan,x\n"), "--json")
    printed = capsys.readouterr()
    rejected = [{"row": 3, "reason": "“x” is not a price."}]
    assert json.loads(printed.out) == {"products": 1, "variants": 1, "rejected": rejected}
    assert "2 of 2 rows" in printed.err


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("import_catalog", tmp_path / "none.csv")


def test_columns_can_be_named_and_tried_first(saved, capsys):
    arguments = [saved("SKU,Bezeichnung,Preis\nA,Lampe,5\n"), "--column=Bezeichnung=name", "--column=Preis=price"]
    call_command("import_catalog", *arguments, "--dry-run")
    assert "1 added" in capsys.readouterr().out
    assert prices() == {}
    call_command("import_catalog", *arguments)
    assert prices() == {"A": 500}


def test_export_writes_a_file_or_standard_output(load, tmp_path, capsys):
    load("SKU,Name,Price\nA,台灯,5\n")
    call_command("export_catalog", tmp_path / "out.csv")
    call_command("export_catalog")
    assert capsys.readouterr().out == (tmp_path / "out.csv").read_bytes().decode()
    assert ",A,,台灯,,,yes,5.00," in (tmp_path / "out.csv").read_text(encoding="utf-8")
