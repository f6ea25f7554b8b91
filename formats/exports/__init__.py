"""The outputs that need no Qt, by suffix. A new one is a file here and a line in EXPORTS."""

from formats import model_file, project_file
from formats.exports.base import Export, model_of, one_file

EXPORTS = {
    project_file.SUFFIX: Export("Project", one_file(lambda project, _: project_file.encode_project(project))),
    model_file.SUFFIX: Export(
        "JSON model", one_file(lambda _, solution: model_file.encode_model(model_of(solution))), needs_model=True
    ),
}
