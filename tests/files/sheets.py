"""Small rosters and workbooks for the tests of the readers."""

import io
import zipfile

HEADER = "figure,mp,attack,colour,arc,damage,stars,effect"
CLEAN = f"""{HEADER}
Flabébé,2,Ember,white,40,50,,if fallen: inflict foe burned
Flabébé,2,Miss,miss,12,,,
Flabébé,2,Smoke,purple,28,,2,push foe 1 then wait foe
Flabébé,2,Dodge,blue,16,,,
Farfetch'd,3,Leek,white,72,30,,repeat
Farfetch'd,3,Miss,miss,24,,,
"""
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def with_arcs(arcs, separator=","):
    """The clean roster with its six arcs typed another way."""
    rows = [ROWS[0], *([*row[:4], arc, *row[5:]] for row, arc in zip(ROWS[1:], arcs, strict=True))]
    return "\n".join(map(separator.join, rows))


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def raw_ods(rows):
    return zipped({"content.xml": f"<table>{rows}</table>"})


def raw_xlsx(rows, strings=""):
    return zipped(
        {
            "xl/workbook.xml": '<workbook><sheet name="A" id="1"/></workbook>',
            "xl/_rels/workbook.xml.rels": '<r><Relationship Id="1" Type="/worksheet" Target="a"/>'
            '<Relationship Id="2" Type="/sharedStrings" Target="/xl/s"/></r>',
            "xl/a": f"<sheetData>{rows}</sheetData>",
            "xl/s": f"<sst>{strings}</sst>",
        }
    )
