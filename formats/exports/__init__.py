"""The outputs that need no Qt, by suffix. A new one is a file here and a line in EXPORTS."""

from core.project import Project
from formats.exports.base import Export, model_of, one_file
from formats.exports.latex import encode_latex
from formats.exports.libsvm_model import encode_libsvm
from formats.exports.points import encode_csv
from formats.exports.script import encode_script
from formats.native import model_file, project_file
from solver.svm.solution import Solution


def _encode_onnx(project: Project, solution: Solution) -> bytes:
    # onnx is slow to import, so that waits for the first export, which runs on a worker.
    from formats.exports.onnx_model import encode_onnx

    return encode_onnx(project, solution)


EXPORTS = {
    project_file.SUFFIX: Export("Project", one_file(lambda project, _: project_file.encode_project(project))),
    model_file.SUFFIX: Export(
        "JSON model", one_file(lambda _, solution: model_file.encode_model(model_of(solution))), needs_model=True
    ),
    ".model": Export("LIBSVM model", encode_libsvm, needs_model=True),
    ".onnx": Export("ONNX model", one_file(_encode_onnx), needs_model=True),
    ".py": Export("Python script", one_file(encode_script), needs_model=True),
    ".csv": Export("CSV table", encode_csv),
    ".tex": Export("LaTeX table", encode_latex),
}
