"""The reader deletes and changes nothing on a guess, and each way out that it offers works."""

import gzip
import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lrcore import prepare, read_table
from lrcore.data import limits
from lrcore.data.asking import Ambiguous


def read(content, **arguments):
    raw = content if isinstance(content, bytes) else content.encode()
    return read_table(io.BytesIO(raw), **arguments)


def column(*cells):
    rows = (f'"{cell}",{"ab"[n % 2]}\n' for n, cell in enumerate(cells))
    return read("x,y\n" + "".join(rows))


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "rating,x,y\nGood,1,0\nPoor,5,1\nGood,3,1\nAverage,4,0\n",
        "rating,x,y\nPartial,1,0\nNone,5,1\nPartial,3,1\nTotal,4,0\n",
        "x,y\n1,a\n2,b\n1,a\n3,b\n2,a\n1,b\n10,a\n",
        "name,x,y\nAda,1,0\nBo,5,1\nCy,3,1\nDi,,\n",
        "x,z,y\n<5,<5,rare\n6,7,a\n8,9,b\n7,7,a\n",
        "x,z,y\nrefused,unknown,a\n6,7,a\n8,9,b\n7,7,a\n",
        "grade,x,y\n---,1,a\nA,5,b\nB,3,a\nA,4,b\n",
        "town\nNew York\n\nAsh\nBirch\nAsh\n",
    ],
)
def test_a_row_that_could_be_data_stays(text):
    assert len(read(text)) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$41,700", "$950", "$-", "($1,200)", "$ - "], [41700, 950, 0, -1200, 0]),
        (["120 ₽", "95₽", "7 ₽"], [120, 95, 7]),
        (["120元", "95元", "7"], [120, 95, 7]),
        (["90%", "0", "8.5 %"], [90, 0, 8.5]),
        (["'2'", "'-1'", "3"], [2, -1, 3]),
        (["10²", "5", "7"], None),
        (["1½", "5", "7"], None),
        (["90%", "0.85", "70%"], None),
        (["1$2", "5", "7"], None),
        (["02134", "10001", "94110"], None),
    ],
)
def test_a_cell_is_its_own_number_or_stays_as_written(cells, values):
    assert list(column(*cells)["x"]) == (values or cells)


@pytest.mark.parametrize("odd", ["10²", "90%"])
def test_prepare_names_the_row_that_is_not_like_the_rest(odd):
    with pytest.raises(ValueError, match=f"row 3 has “{odd}”"):
        prepare(column("0.5", "7", odd, "3", "4", "8"), "y")


def test_a_word_for_one_number_is_not_a_row_of_units():
    assert list(read("name,age\nAda,unknown\nBo,30\nCy,40\n", header=1)["name"])[0] == "Ada"


@pytest.mark.parametrize("late", ["02134", '"02134"'])
def test_leading_zeros_are_kept_when_they_come_late(late):
    table = read("zip,y\n" + "10001,a\n94110,b\n" * 400 + f"{late},a\n")
    assert prepare(table, "y").feature_names == ("zip = 10001", "zip = 94110")


def test_rising_amounts_are_not_serial_numbers():
    table = column(*(f"{1000 + 37 * n} ₽" for n in range(30))).assign(z=[1.5, 2, 7] * 10)
    assert prepare(table, "y").feature_names == ("x", "z")


def test_row_numbers_that_say_something_become_the_index():
    table = read(",x,y\n" + "".join(f"{7 * n % 30},{n % 7},{'ab'[n % 2]}\n" for n in range(60)))
    assert list(table.index[:3]) == [0, 7, 14] and prepare(table, "y").X.shape == (60, 1)


def test_padding_with_semicolons():
    assert read("hours,ok;;;\n1,0;;;\n3,1;;;\n").to_dict("list") == {"hours": [1, 3], "ok": [0, 1]}


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("x\ty\n950\ta\n1.200\tb\n", "decimal"),
        ("x;z;w\n950;1,5;2.5\n1.200;2,5;3.5\n", "decimal"),
        ("x,y\n$41.700,a\n$900,b\n", "decimal"),
        ("x;y\n€1,659;a\n€2;b\n", "decimal"),
        ('x,y\n950,a\n"1,200",b\n', "decimal"),
        ("0,1,2\n1,1,2\n0,2,1\n", "header"),
        ("a,b\nc,d\n1,2\n3,4\n5,6\n", "header"),
        ("a:b\n1:2\n3:4\n", "separator"),
    ],
)
def test_each_answer_to_a_question_gives_a_table_of_its_own(text, keyword):
    with pytest.raises(Ambiguous) as asked:
        read(text)
    assert asked.value.keyword == keyword
    ways = re.findall(rf"{keyword}=(?:'.*?'|\w+)", str(asked.value))
    tables = {eval(f"read(text, {way})", {"read": read, "text": text}).to_csv() for way in ways}
    assert len(tables) == len(ways) == len(asked.value.options) > 1


def suggested(message, **names):
    """Run the command in a message's backticks, and give what it leaves in `table`."""
    command = re.search("`(.*?)`", str(message))[1]
    exec(command if " = " in command else f"table = {command}", {"pd": pd}, names)
    return names["table"]


def test_the_commands_that_messages_suggest(tmp_path, monkeypatch):
    table = read("x,y\n" + "1,a\n2,b\n" * 3 + "9,\n")
    assert list(suggested(table.attrs["notes"], table=table)["x"]) == [1, 2] * 3

    table = column("1/2/2024", "3/2/2024")
    with pytest.raises(ValueError, match="day or the month") as refusal:
        prepare(table, "y", features=["x"])
    assert prepare(suggested(refusal.value, table=table), "y", features=["x"]).X[1, 0] == 2

    table = column(*np.random.default_rng(0).normal(size=40))
    monkeypatch.setattr(limits, "MAX_VALUES", 30)
    with pytest.raises(ValueError, match="limit") as refusal:
        prepare(table, "y")
    assert len(prepare(suggested(refusal.value, table=table), "y").y) == 30

    table.to_csv(path := tmp_path / "large.csv", index=False)
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 100)
    with pytest.raises(ValueError, match="limit") as refusal:
        read_table(path)
    assert suggested(refusal.value, path=path).shape == (40, 2)

    table = read("x,y\n1,x\n2,\n4,x\n3,\n")
    with pytest.raises(ValueError, match="only one class") as refusal:
        prepare(table, "y")
    assert list(prepare(suggested(refusal.value, table=table), "y").y) == [1, 0, 1, 0]

    table = column("1", "2", "<5", "3", "4", "6")
    with pytest.raises(ValueError, match=r"missing=\['<5'\]"):
        prepare(table, "y")
    assert len(prepare(read(table.to_csv(index=False), missing=["<5"]), "y").y) == 5


EXAM = pd.DataFrame({"hours": [1.5, 4, 2], "result": ["fail", "pass", "pass"]})
ARFF = "% exam\n@relation exam\n@attribute hours numeric\n@attribute result {fail,pass}\n@data\n"


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(EXAM.to_csv(index=False).encode()),
        saved(lambda file: EXAM.to_stata(file, write_index=False)),
        saved(lambda file: EXAM.to_stata(file, write_index=False, version=118)),
        (ARFF + EXAM.to_csv(index=False, header=False)).encode(),
    ],
    ids=["gzip", "old Stata", "Stata", "ARFF"],
)
def test_formats_that_a_library_reads(content):
    assert read(content).to_dict("list") == EXAM.to_dict("list")
    assert read(content).attrs["notes"] == []
    assert read(content, missing=[4])["hours"].isna().tolist() == [False, True, False]
    with pytest.raises(ValueError, match="gzip|Stata|ARFF"):
        read(content[: len(content) // 3])


def test_a_format_that_is_not_read_is_named():
    with pytest.raises(ValueError, match="SPSS.*read_spss"):
        read(b"$FL2@(#) IBM SPSS STATISTICS" + bytes(100))


def test_gzip_is_held_to_the_limit_once_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(ValueError, match="unpacks.*limit is 1 MB"):
        read(gzip.compress(b"1,2\n" * limits.MEGABYTE))


@pytest.mark.parametrize(("value", "style"), [(-1e20, "yyyy-mm-dd"), (1e20, "[h]:mm:ss")])
def test_a_cell_that_calamine_cannot_read(value, style):
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1, value]):
        book.active.append(row)
    book.active["B2"].number_format = style
    with pytest.raises(ValueError, match="formatted as a date"):
        read(saved(book.save))


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("cp1252", "Größe,Gewicht,Prüfung", ("bestanden", "später")),
        ("cp1252", "ålder,längd,köpte", ("ja", "nej")),
        ("cp1251", "возраст,доход,покупка", ("да", "нет")),
        ("cp1250", "wysokość,długość,zaliczył", ("źle", "dobrze")),
        ("cp1253", "ηλικία,εισόδημα,αγορά", ("ναι", "όχι")),
        ("big5", "年齡,收入,是否購買", ("是", "否")),
    ],
)
def test_a_few_words_among_many_digits_show_the_encoding(encoding, header, classes):
    rows = "".join(f"{n % 70},{n * 13.5},{classes[n % 2]}\n" for n in range(2000))
    table = read(f"{header}\n{rows}".encode(encoding))
    assert (",".join(table.columns), tuple(table.iloc[:2, 2])) == (header, classes)
    assert f"“{table.columns[0]}”" in table.attrs["notes"][0]


def test_a_guessed_encoding_shows_the_words_that_depend_on_it():
    notes = read("town;y\nKöln;0\nMünchen;1\nKöln;1\n".encode("cp1252")).attrs["notes"]
    assert "“Köln” and “München”" in notes[0]


@pytest.mark.parametrize("order", [["yes", "no"], ["no", "yes"], ["well", "ill"]])
def test_statas_codes_do_not_make_no_the_positive_class(order):
    table = pd.DataFrame({"x": [1.5, 2, 3, 4], "y": pd.Categorical(order * 2, order)})
    assert prepare(read(saved(table.to_stata)), "y").class_names[1] in ("yes", "ill")


def test_counts_are_asked_about_unless_they_are_named_as_a_feature():
    table = read("dose,died,count\n1,1,2\n1,0,9\n2,1,8\n2,0,3\n")
    with pytest.raises(Ambiguous, match="counts='count'"):
        prepare(table, "died", features=["dose"])
    assert prepare(table, "died", features=["dose", "count"]).weights is None


@pytest.mark.parametrize(
    "classes", [("case", "control"), ("阳性", "阴性"), ("J", "N"), ("event", "no_event")]
)
def test_the_class_that_says_yes_is_positive_though_it_sorts_first(classes):
    table = pd.DataFrame({"x": [1.5, 2, 3, 4], "y": classes * 2})
    assert prepare(table, "y").class_names[1] == classes[0]
