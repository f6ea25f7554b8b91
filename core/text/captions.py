"""The words that say what a plot shows."""

import math
from collections.abc import Container, Sequence

import numpy as np

from core.plot.charts import Chart, FitChart, MarginChart
from core.plot.framing import anchor_of
from core.project import Project
from core.text.feature_maps import map_text
from core.text.notation import class_title, counted, decimal, feature_title, listed, one_line, shortened
from solver.arrays import Floats
from solver.data.dataset import Dataset
from solver.data.features import FeatureType, date_text
from solver.kernels.custom import Custom
from solver.preprocessing.pipeline import GAP_NAME
from solver.svm.decision_function import DecisionFunction
from solver.svm.settings import Settings

SCALED_UNITS = {"standard": "z-scores", "minmax": "min–max units"}
MAX_HELD_NAMED = 3
MAX_INPUTS_NAMED = 6
MAX_NAME_LENGTH = 40
MAP_CAPTION = "Sector: predicted class. Radius: its lead in f (dashed: 1)"


def axis_titles(project: Project, chart: Chart | None) -> tuple[str, str]:
    if project.shows_class_map and not isinstance(chart, MarginChart):
        return "", ""
    if project.shows_margin_view:
        if not isinstance(chart, MarginChart) or not chart.has_machine:
            return "main direction", "second direction"
        if project.svm_type.has_targets:
            return "f(x), the fitted value", feature_title(project.dataset.target_name)
        if chart.norm is None:
            return "f(x)", "main direction"
        return "signed distance from the hyperplane,  f / ‖w‖", "main remaining direction"
    x_title, *y_titles = (feature_title(project.dataset.column_names[axis]) for axis in project.plotted_columns)
    return x_title, y_titles[0] if y_titles else "f(x)" if project.pair else ""


def plot_caption(project: Project, chart: Chart | None) -> str:
    """What kind of picture it is, and the scaling; empty for plain points in the plane."""
    parts = []
    if project.shows_class_map and not isinstance(chart, MarginChart):
        parts.append(MAP_CAPTION)
    elif project.shows_margin_view:
        parts += ["The target against the fit"] if isinstance(chart, FitChart) else _margin_view_caption(project, chart)
    elif project.shows_slice:
        parts.append(_slice_caption(project))
    if project.has_many_machines and project.pair:
        parts.append(pair_title(project, project.pair))
    if units := SCALED_UNITS.get(project.settings.pipeline.scaling.method):
        parts.insert(0, f"Trained on {units}" + ("" if parts else "; the axes are in the original units"))
    return "  ·  ".join(parts)


def pair_title(project: Project, pair: tuple[int, int] | None) -> str:
    if pair is None:
        return "All classes" if project.shows_margin_view else "Vote of all pairs"
    return " against ".join(class_title(project.dataset.classes, label) for label in sorted(pair))


def _margin_view_caption(project: Project, chart: Chart | None) -> list[str]:
    if not isinstance(chart, MarginChart):
        return ["Margin view"]
    if not chart.has_machine:
        why = "The answer is hidden" if project.view.hides_answer else "No hyperplane"
        view_name = f"{why}: the points along their two main directions"
    else:
        view_name = (
            "Margin view" if chart.norm else "Margin view of f itself, as there is no ‖w‖ to measure distance by"
        )
    return [view_name] + ([f"directions from {chart.sample_size} sampled points"] if chart.sample_size else [])


def _slice_caption(project: Project) -> str:
    features = project.dataset.features
    anchor = anchor_of(project)
    held = [column for column in range(len(features)) if column not in project.axes]
    if len(held) > MAX_HELD_NAMED:
        return f"Slice with {counted(len(held), 'other feature')} held fixed"
    values = [value_text(float(anchor[k]), project.dataset.type_of(k), 3) for k in held]
    return "Slice at " + ", ".join(
        f"{feature_title(features[k])} = {text}" for k, text in zip(held, values, strict=True)
    )


def value_text(value: float, feature_type: FeatureType, digits: int) -> str:
    """A feature's value as people read it: a category, a date or a number."""
    if math.isnan(value):
        return GAP_NAME
    if feature_type.is_category:
        return one_line(feature_type.categories[int(value)])
    return date_text(value) if feature_type.is_date else decimal(value, digits)


def place_text(project: Project, xy: Floats) -> str:
    """The coordinates of a place on the plot. A number line has only one."""
    columns = project.plotted_columns
    is_date = [project.dataset.type_of(column).is_date for column in columns] or [False, False]
    texts = (
        date_text(value) if date else decimal(value, 12) for value, date in zip(xy.tolist(), is_date, strict=False)
    )
    return f"({', '.join(texts)})"


def outcome_text(project: Project, machine: DecisionFunction, value: float) -> str:
    """f, and what it predicts."""
    text = f"f = {decimal(value, 4 if project.svm_type.has_targets else 3)}"
    if project.svm_type.has_targets:
        return text
    if project.svm_type.has_classes:
        return f"{text} → {project.mark_titles[machine.positive if value > 0 else machine.negative]}"
    (prediction,) = project.svm_type.predictions([machine], [np.array([value])])
    return f"{text} → {project.mark_titles[prediction]}"


def point_title(dataset: Dataset, row: int) -> str:
    """A point's number, with its name or the start of its text."""
    number = str(dataset.ids[row])
    name = dataset.name_of(row) or dataset.text_of(row)
    return f"#{number}" if name in ("", number) else f"#{number} {one_line(shortened(name, MAX_NAME_LENGTH))}"


def pipeline_steps(project: Project) -> list[str]:
    """What is done to the columns apart from scaling, in a line each."""
    pipeline = project.settings.model_pipeline
    dataset = project.dataset
    steps = []
    if pipeline.vocabulary:
        steps.append(f"tf-idf vectors of {counted(len(pipeline.vocabulary.words), 'word')}, at unit length")
    if pipeline.fills_gaps and dataset.gaps_in(dataset.numeric_features).any():
        steps.append("Gaps filled with the median")
    if codes := [own for own in pipeline.indicators.codes if own]:
        steps.append(f"{counted(len(codes), 'column')} as {counted(sum(map(len, codes)), 'indicator')}")
    if dataset.weights is not None and project.svm_type.takes_row_weights:
        steps.append(f"C weighted by {one_line(dataset.weight_title)}")
    return steps


def map_legend(project: Project) -> str:
    """What x1, x2, … stand for in a typed φ; "" if they are the columns of those names, as they are."""
    settings = project.settings
    if not isinstance(settings.kernel, Custom):
        return ""
    meanings = [
        f"x{number} = {one_line(shortened(name, MAX_NAME_LENGTH))}"
        for number, name in enumerate(settings.input_names(project.dataset), 1)
        if name not in (f"x{number}", "x")
    ]
    units = SCALED_UNITS.get(settings.pipeline.scaling.method)
    parts = listed(meanings, MAX_INPUTS_NAMED), f"φ takes {units}" if units else ""
    return "; ".join(filter(None, parts))


def settings_caption(settings: Settings, without: Container[str] = ()) -> str:
    return ", ".join(settings_phrases(settings, without))


def settings_phrases(settings: Settings, without: Container[str] = ()) -> list[str]:
    """`without` names parameters to leave out."""
    parameters = settings.kernel.parameters if settings.hard_margin else settings.parameters
    kernel = settings.kernel
    parts = [f"φ(x) = {map_text(kernel)}" if isinstance(kernel, Custom) else f"{kernel.title} kernel"]
    parts += [
        f"{parameter.symbol} = {decimal(settings[name], 6)}"
        for name, parameter in parameters.items()
        if name not in without
    ]
    is_weighted = "balanced" in settings.svm_type.switches and (settings.balanced or bool(settings.class_weights))
    if settings.hard_margin:
        parts.append("hard margin")
    elif is_weighted:
        parts.append("weighted by class")
    if not settings.intercept:
        parts.append("b = 0")
    return parts


def differences(settings: Settings, others: Sequence[Settings]) -> str:
    """What tells the settings from the others; "" if nothing that a caption says does."""

    def phrases(each: Settings) -> list[str]:
        return [*settings_phrases(each), SCALED_UNITS.get(each.pipeline.scaling.method, "unscaled")]

    shared = set(phrases(settings)).intersection(*map(phrases, others))
    return ", ".join(phrase for phrase in phrases(settings) if phrase not in shared)
