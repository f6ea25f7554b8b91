import pytest

from formats.tables import (
    Columns,
    build_dataset,
    choose_columns,
    labelled_rows,
    read_pasted,
    text_candidates,
    text_rows,
)
from solver.errors import InputError

TEXTS = ("Win a prize, call 555 now", '"See you at six, then', '#tbt she said "hi" to me', "It's 5 to 6, come over\"")
KINDS = ("spam", "ham", "ham", "spam")
PETS = "Id,height,mass,note,kind\n1,1.5 cm,2,shy,cat\n2,2.5 cm,3,,dog\n3,3 cm,,old,emu\n4,4 cm,,,cat\n5,5 cm,6,,\n"


def guessed(content, **choices):
    table = read_pasted(content)
    return build_dataset(table, choose_columns(table, **choices))


def messages(row):
    return "".join(
        row.format(number=number, kind=kind, text=text, quoted='"' + text.replace('"', '""') + '"') + "\n"
        for number, (kind, text) in enumerate(zip(KINDS, TEXTS, strict=True), 1)
    )


MESSAGES = {
    "tabs and stray quotes": messages("{kind}\t{text}"),
    "text first": messages("{text}\t{kind}"),
    "tabs and a header": "kind\tmessage\n" + messages("{kind}\t{text}"),
    "commas": messages("{kind},{quoted}"),
    "row ids": "id,message,kind\n" + messages("{number},{quoted},{kind}"),
    "empty columns": "kind,message,,\n" + messages("{kind},{quoted},,"),
}


@pytest.mark.parametrize("name", MESSAGES)
def test_free_text_is_guessed_and_found_again(name):
    dataset = guessed(MESSAGES[name]).dataset
    assert (dataset.texts, dataset.x.shape, dataset.labels.tolist()) == (TEXTS, (4, 0), [1, 0, 0, 1])
    like = guessed(MESSAGES["row ids"]).dataset
    held_out = labelled_rows(read_pasted(MESSAGES[name]), like).dataset
    assert (held_out.texts, held_out.features, held_out.labels.tolist()) == (TEXTS, ("message",), [1, 0, 0, 1])
    assert tuple(text_rows(read_pasted(MESSAGES[name]), "x2", False)) == TEXTS


def test_texts_of_several_lines_and_empty_ones():
    imported = guessed('stars,review,y\n1,"Dull,\n\nand long",0\n2,,0\n5,Fun,1\n', text="review")
    assert (imported.dataset.texts, imported.skipped_rows) == (("Dull,\n\nand long", "Fun"), (2,))


@pytest.mark.parametrize(
    "lines", [TEXTS, ("hello",), ("free prize", "see you"), ("win 100 now",), ("Hi, how are you", "Well, see you soon")]
)
@pytest.mark.parametrize("header", ["", "message\n"])
def test_one_text_a_line(lines, header):
    assert tuple(text_rows(read_pasted(header + "\n".join(lines)), "message", True)) == lines


def test_texts_with_no_labels_yet():
    assert text_rows(read_pasted("message,kind\nsee you at six,\nwin a big prize,\n"), "message", True) == [
        "see you at six",
        "win a big prize",
    ]
    with pytest.raises(InputError, match="no column “body”"):
        text_rows(read_pasted(MESSAGES["row ids"]), "body", True)


def test_what_can_be_chosen_and_what_was_not():
    table = read_pasted(PETS)
    assert text_candidates(table) == (3, 4)
    assert table.preview(2, 2) == [["1", "1.5 cm"], ["2", "2.5 cm"]]
    imported = build_dataset(table, choose_columns(table, "kind"))
    assert imported.dataset.features == ("height", "mass", "note")
    assert "Not used as features: “Id” (an id)." in imported.notes
    assert build_dataset(read_pasted("a,y\n1,p"), Columns(1, (0,))).notes == ()


def test_other_classes_are_left_out_but_not_skipped():
    imported = build_dataset(read_pasted(PETS), Columns(4, (2,)), classes={"cat", "dog"})
    assert (imported.dataset.classes, imported.dataset.ids.tolist()) == (("cat", "dog"), [1, 2])
    assert imported.skipped_rows == (4, 5)


@pytest.mark.parametrize(
    ("columns", "classes", "message"),
    [
        (Columns(4, ()), None, "at least one feature"),
        (Columns(4, (4,)), None, "both the label and a feature"),
        (Columns(4, (9,)), None, "no column 10"),
        (Columns(-1, (2,)), None, "no column 0"),
        (Columns(4, (2,), 3), None, "not from both"),
        (Columns(4, (), 4), None, "both the label and the text"),
        (Columns(4, (), 2), None, "holds numbers"),
        (Columns(4, (2,)), [], "at least one class"),
        (Columns(4, (2,)), ["ox"], "no class “ox”"),
    ],
)
def test_invalid_choices(columns, classes, message):
    with pytest.raises(InputError, match=message):
        build_dataset(read_pasted(PETS), columns, classes)


@pytest.mark.parametrize("row", ["{0} 2.5 {1}", "{1} {0} 2.5"])
@pytest.mark.parametrize(
    "classes", [("Iris setosa", "Iris virginica"), ("big dog", "cat"), ("Los Angeles", "New York")]
)
def test_labels_with_spaces_between_spaces(row, classes):
    dataset = guessed("\n".join(row.format(index + 0.5, classes[index % 2]) for index in range(4))).dataset
    assert (dataset.classes, dataset.labels.tolist(), dataset.x[:, 0].tolist()) == (
        classes,
        [0, 1, 0, 1],
        [0.5, 1.5, 2.5, 3.5],
    )


def test_two_words_that_may_be_two_columns():
    text = "1 2 big cat\n3 4 small cat\n5 6 big dog\n7 8 small dog\n"
    with pytest.raises(InputError, match="“big cat” could be one label or two values"):
        guessed(text)
    assert guessed(text, label="4").dataset.classes == ("cat", "dog")
    assert guessed("a b size kind\n" + text).dataset.classes == ("cat", "dog")
