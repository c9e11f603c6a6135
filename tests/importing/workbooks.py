"""Small xlsx files."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def packed(*sheets, strings="", formats=(), hidden=(), properties=""):
    """From the XML of each part. The style numbered n has the nth format, counted from 1."""

    def links(*targets):
        link = '<Relationship Id="r{}" Type="{}/{}" Target="{}"/>'
        listed = "".join(link.format(number, LINKS, *target) for number, target in enumerate(targets))
        return f"<Relationships>{listed}</Relationships>"

    names = [f"worksheets/sheet{number}.xml" for number in range(len(sheets))]
    states = ["hidden" if number in hidden else "visible" for number in range(len(sheets))]
    listed = "".join(f'<sheet name="S{n}" state="{state}" r:id="r{n}"/>' for n, state in enumerate(states))
    codes = "".join(f'<numFmt numFmtId="{164 + n}" formatCode={quoteattr(code)}/>' for n, code in enumerate(formats))
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, *range(164, 164 + len(formats))))
    others = [("sharedStrings", "sharedStrings.xml"), ("styles", "/xl/styles.xml")]
    return zipped(
        {
            "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
            "xl/_rels/workbook.xml.rels": links(*(("worksheet", name) for name in names), *others),
            "xl/workbook.xml": f'<workbook xmlns:r="{LINKS}">{properties}<sheets>{listed}</sheets></workbook>',
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
            "xl/styles.xml": f"<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>",
            **{f"xl/{name}": sheet for name, sheet in zip(names, sheets, strict=True)},
        }
    )


def worksheet(rows, below=""):
    return f"<worksheet><sheetData>{rows}</sheetData>{below}</worksheet>"


def workbook(*table, merged=""):
    """As Excel writes it: text is shared, and an empty cell is left out."""
    shared = {}

    def cell(place, value):
        if isinstance(value, str):
            return value and f'<c r="{place}" t="s"><v>{shared.setdefault(value, len(shared))}</v></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = "".join(cell(f"{chr(65 + column)}{number}", value) for column, value in enumerate(values))
        return f'<row r="{number}">{cells}</row>'

    rows = "".join(row(number, values) for number, values in enumerate(table, 1))
    merges = merged and f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
    return packed(worksheet(rows, merges), strings="".join(f"<si><t>{escape(text)}</t></si>" for text in shared))
