"""Valid files of every format that SVM Lab reads, at any size."""

import io
import zipfile

import numpy as np
from scipy.io import savemat
from scipy.sparse import csc_array

WORDS = ["win", "cash", "now", "lunch", "today", "free", "café", "see", "you", "prize", "call", "home"]
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def points(rows=14, features=3):
    x = np.random.default_rng(0).normal(size=(rows, features)).round(4)
    return x, (x[:, 0] > 0).astype(int)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def column_letters(index):
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def xlsx(rows):
    """`rows` maps a row's number to its cells by their places."""

    def cell(name, value):
        if isinstance(value, str):
            return f'<c r="{name}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{name}"><v>{value}</v></c>'

    body = "".join(
        f'<row r="{number}">{"".join(cell(f"{column_letters(k)}{number}", each) for k, each in row.items())}</row>'
        for number, row in rows.items()
    )

    def link(svm_type, target):
        return (
            f'<Relationships><Relationship Id="r1" Type="{_RELATIONS}/{svm_type}" Target="{target}"/></Relationships>'
        )

    sheets = '<sheets><sheet name="Data" sheetId="1" r:id="r1"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{body}</sheetData></worksheet>",
        }
    )


def mat(compressed=True, **variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=compressed)
    return b"MATLAB 5.0 MAT-file".ljust(116) + file.getvalue()[116:]  # without the date


def table_files(x, y):
    """The content by the file's name."""
    names = [f"f{k}" for k in range(x.shape[1])]
    rows = [[*row, label] for row, label in zip(x.tolist(), y.tolist(), strict=True)]

    def lines(separator, rows):
        return "".join(separator.join(map(str, row)) + "\n" for row in rows)

    def indexed(row, between, first):
        return [f"{k}{between}{value}" for k, value in enumerate(row, first) if value]

    headed = [[*names, "y"], *rows]
    arff = "@relation r\n" + "".join(f"@attribute {name} real\n" for name in names) + "@attribute y {0,1}\n@data\n"
    sentences = np.random.default_rng(0).choice(WORDS, (len(y), 3 + x.shape[1])).tolist()
    texts = {
        "commas.csv": lines(",", headed),
        "semicolons.csv": "Title\n\n" + lines(";", headed).replace(".", ","),
        "tabs.tsv": lines("\t", headed),
        "spaces.dat": "# note\n" + lines("  ", rows),
        "dense.arff": arff + lines(",", rows),
        "sparse.arff": arff + "".join("{" + ",".join(indexed(row, " ", 0)) + "}\n" for row in rows),
        "sparse.libsvm": lines(" ", ([row[-1], *indexed(row[:-1], ":", 1)] for row in rows)),
        "texts.csv": "message,label\n"
        + lines(",", ([f'"{" ".join(words)}"', label] for words, label in zip(sentences, y, strict=True))),
    }
    return {name: text.encode() for name, text in texts.items()} | {
        "book.xlsx": xlsx({number: dict(enumerate(row)) for number, row in enumerate(headed, 1)}),
        "dense.mat": mat(X=x, y=y),
        "sparse.mat": mat(X=csc_array(x), y=y),
        "unpacked.mat": mat(False, X=x, y=y),
    }
