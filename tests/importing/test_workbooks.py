import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.importing import UnusableFile, workbooks
from catalog.importing.tables import find_source, read_rows
from tests.importing.stored import prices, rows, variant
from tests.importing.workbooks import packed, workbook, worksheet, zipped


@pytest.fixture
def read(saved):
    def rows_of(content):
        path = saved(content)
        return list(read_rows(path, find_source(path)))

    return rows_of


def one_cell(cell, **parts):
    return packed(worksheet(f"<row>{cell}</row>"), **parts)


def test_a_workbook_keeps_its_row_numbers_and_fills_merged_cells(load):
    table = ([], [], ["SKU", "Name", "Price"], [100021837136, "Lamp", 0.1 + 0.2], [7, "", 5], [8, "Fan", "ask"])
    report = load(workbook(*table, merged="B4:B5"))
    assert (prices(), rows(report.rejected), report.warnings) == ({"100021837136": 30, "7": 500}, [6], [])
    assert str(variant("7").product) == "Lamp"


def test_a_margin_and_a_note_beside_the_table_do_no_harm(load):
    report = load(workbook(["", "SKU", "Name", "Price"], ["", "A", "Lamp", 5, "", "check"]))
    assert (prices(), report.rejected) == ({"A": 500}, [])


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ('<c t="s"><v>0</v></c>', "Red lamp\nA & B"),
        ('<c t="inlineStr"><is><t>Lamp</t></is></c>', "Lamp"),
        ('<c t="str"><f>A1&amp;"x"</f><v>Lampx</v></c>', "Lampx"),
        ("<c><f>1+1</f><v>2</v></c>", "2"),
        ('<c t="b"><v>0</v></c>', "False"),
        ('<x:c xmlns:x="u"><x:v>1.5E-2</x:v></x:c>', "0.015"),
    ],
)
def test_each_kind_of_cell(read, cell, shown):
    rich = "<si><r><t>Red </t></r><r><t>lamp_x000D_\nA &amp; B</t></r><rPh><t>ランプ</t></rPh></si>"
    assert read(one_cell(cell, strings=rich)) == [(1, [shown])]


@pytest.mark.parametrize(
    ("code", "number", "shown"),
    [
        ("dd/mm/yyyy", 47921, "2031-03-14"),
        ('[$-804]yyyy"年"m"月"d"日" h:mm', 47921.5, "2031-03-14 12:00:00"),
        ("0.0%", 0.465, "46.5%"),
        ("#,##0.00\\ [$€-407];[Red]0", 12.5, "12.5 €"),
        ('"¥"#,##0', 12, "12 ¥"),
        ('0.00 "days"', 3, "3"),
        ("General", 3, "3"),
        ("#,##0.00\\ _€", 3, "3"),
    ],
)
def test_a_format_that_changes_what_a_number_means(read, code, number, shown):
    assert read(one_cell(f'<c s="1"><v>{number}</v></c>', formats=[code])) == [(1, [shown])]


def test_dates_counted_from_1904(read):
    content = one_cell('<c s="1"><v>1</v></c>', formats=["d-m-y"], properties='<workbookPr date1904="1"/>')
    assert read(content) == [(1, ["1904-01-02"])]


def test_the_largest_visible_sheet_is_read(read):
    sheets = [worksheet(f"<row><c><v>{size}</v></c></row>" * size) for size in (1, 2, 3)]
    assert read(packed(*sheets, hidden=[2])) == [(1, ["2"]), (2, ["2"])]


@pytest.mark.parametrize(
    "content",
    [
        one_cell('<c t="s"><v>7</v></c>'),
        one_cell("<c><v>seven</v></c>"),
        one_cell('<c r="ZZZZZZZ1"><v>1</v></c>'),
        packed("<worksheet><sheetData>"),
        packed('<!DOCTYPE w [<!ENTITY a "b">]><worksheet/>'),
        zipped({"notes.txt": "no workbook"}),
    ],
    ids=range(6),
)
def test_a_damaged_workbook_is_refused(read, content):
    with pytest.raises(UnusableFile, match="cannot be opened"):
        read(content)


CELLS = st.text("ab 价<&", max_size=4) | st.integers(-(10**12), 10**12) | st.floats(-1e6, 1e6)


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=12))
def test_the_stream_agrees_with_calamine(read, table):
    def filled(found):
        return [(number, {n: cell for n, cell in enumerate(cells) if cell}) for number, cells in found]

    content = workbook(["x"], *table)
    streamed = read(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workbooks, "is_xlsx", lambda archive: False)
        assert filled(streamed) == filled(read(content))


def feed(texts):
    return f"<rss>{''.join(f'<item><title>{text}</title></item>' for text in texts)}</rss>"


@pytest.mark.parametrize("write", [lambda texts: workbook(*([text] for text in texts)), feed], ids=["xlsx", "xml"])
def test_a_file_is_not_held_in_memory(saved, monkeypatch, write):
    monkeypatch.setattr("catalog.importing.xlsx.REMEMBERED_STRINGS", 100)
    path = saved(write([f"{number}{'x' * 2000}" for number in range(4000)]))
    source = find_source(path)
    tracemalloc.start()
    try:
        count = sum(1 for _row in read_rows(path, source))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (count >= 4000, peak < 4_000_000) == (True, True)
