"""What docs/architecture.md says of the layout, beyond import-linter's contracts."""

import graphlib

import grimp

PACKAGES = "cli", "gui", "formats", "core", "solver"


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 250


def test_only_one_file_knows_numba():
    graph = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)
    assert graph.find_modules_that_directly_import("numba") == {"solver.compiled"}
