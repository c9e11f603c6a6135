"""What the admin's import pages are built on."""

import json
from dataclasses import replace

import pytest

from catalog.importing import Plan, Role, dry_run, make_plan, run_import, running
from catalog.models import Attribute, Brand, Change, Kind, Product
from tests.importing.stored import facts, prices, rows, snapshot

pytestmark = pytest.mark.django_db

FOREIGN = "Nummer,Bezeichnung,Preis,Gewicht,Lager\nA,Lampe,4.50,2,Nord\n"


def corrected(plan, **by_header):
    columns = tuple(replace(column, **by_header.get(column.header, {})) for column in plan.columns)
    return replace(plan, columns=columns)


def test_a_plan_survives_json_and_takes_corrections(saved):
    path = saved(FOREIGN)
    plan = make_plan(path)
    assert plan.problems
    assert plan.columns[1].samples == ("Lampe",)
    plan = corrected(
        plan,
        Nummer={"role": Role.SKU},
        Bezeichnung={"role": Role.NAME},
        Preis={"role": Role.PRICE},
        Gewicht={"name": "Weight", "kind": Kind.NUMBER, "unit": "kg"},
        Lager={"role": Role.IGNORE},
    )
    remembered = Plan.from_json(json.loads(json.dumps(plan.to_json())))
    assert remembered == plan

    later = saved("Spring list\n" + FOREIGN.replace("4.50", "5"))
    assert make_plan(later).signature == plan.signature
    run_import(later, make_plan(later, like=remembered))
    assert (prices(), facts("A")) == ({"A": 500}, {"Weight": "2 kg"})


def test_a_file_with_no_header_is_read_once_its_columns_are_chosen(saved):
    path = saved("17,无线鼠标,45.00\n18,机械键盘,199.00\n", "gbk")
    assert make_plan(path).columns[1].samples == ("无线鼠标", "机械键盘")
    run_import(path, make_plan(path, roles={"1": Role.SKU, "2": Role.NAME, "3": Role.PRICE}))
    assert prices() == {"17": 4500, "18": 19900}


def test_a_dry_run_reports_what_the_run_will_and_writes_nothing(load, saved):
    load("SKU,Name,Price\nA,Lamp,5\nB,Fan,6\n")
    path = saved("SKU,Name,Price,Brand,Colour\nA,Lamp,5,,\nB,Fan,6,,Red\nC,Desk,7,Lumo,Oak\nD,Bad,x,,\n")
    before = snapshot(), Change.objects.count()
    foreseen = dry_run(path, make_plan(path))
    assert (foreseen.added, foreseen.changed, foreseen.unchanged, rows(foreseen.rejected)) == (1, 1, 1, [5])
    assert (snapshot(), Change.objects.count(), Brand.objects.count(), Attribute.objects.count()) == (*before, 0, 0)
    assert run_import(path, make_plan(path)) == foreseen


def test_a_stopped_import_resumes(saved, monkeypatch):
    monkeypatch.setattr(running, "ROWS_PER_BATCH", 2)
    path = saved("SKU,Name,Price,Colour\nA,Pen,1,Red\nB,Bad,x,\nA,Pen,2,Red\nC,Ink,3,Blue\nA,Pen,4,Blue\n")
    plan, seen = make_plan(path), []
    foreseen = dry_run(path, plan)

    def stop_at_the_second(progress):
        seen.append(progress)
        if len(seen) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_import(path, plan, stop_at_the_second)
    assert Product.objects.count() == 3
    assert run_import(path, plan, seen.append, resume=seen[-1]) == foreseen
    assert [progress.rows_done for progress in seen] == [2, 4, 5]
    assert sorted(prices().values()) == [100, 200, 300, 400]


def test_the_first_additions_and_changes_are_shown(load, saved):
    load("SKU,Name,Price,Stock\nA,Lamp,10,1\nB,Fan,5,1\n")
    path = saved("SKU,Name,Price,Stock\nA,Lamp,12,2\nB,Fan,5,1\n" + "".join(f"N{n},Rug,7,1\n" for n in range(9)))
    changed, *added = dry_run(path, make_plan(path)).examples
    assert (changed.row, changed.name, changed.price, changed.changes) == (2, "Lamp", "$10 → $12", ["price", "stock"])
    assert [(one.name, one.price, one.changes) for one in added] == [("Rug", "$7", [])] * 5
