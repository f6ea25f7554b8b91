"""A second LIBSVM file's further indices, in the window."""

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.support.libsvm_files import lines_of, write


def open_novelty(app, folder, indices, **settings):
    write(folder / "train", lines_of(0, indices))
    app.window.opening.open(folder / "train", ask=False)
    app.settle()
    app.document.set("", svm_type_name="one-class", kernel_name="rbf", **settings)
    app.settle()


@pytest.mark.parametrize("index", [0, 3, 5000])
def test_a_held_out_outlier_is_found_by_an_index_that_training_lacks(app, tmp_path, index):
    open_novelty(app, tmp_path, (1, 2))
    write(tmp_path / "test", ["1 1:1 2:1", f"1 1:1 2:1 {index}:50"])
    app.window.opening.add_test_file(tmp_path / "test")
    assert "These values count" in app.dialog(QMessageBox).text()
    app.settle()
    assert app.window.live.solution.predictions[-2:].tolist() == [1, 0]
    app.image()


def test_a_column_that_is_not_trained_on_does_not_count(app, tmp_path):
    open_novelty(app, tmp_path, (1, 2, 3), columns=(0, 1))
    write(tmp_path / "test", ["1 1:1 2:1 3:50"])
    app.window.exporting.score(tmp_path / "test")
    assert "1 as “1”" in app.dialog(QMessageBox).text()
