"""The words that say what a plot shows."""

from core.plot.charts import Chart, FitChart, MarginChart
from core.plot.framing import anchor_of
from core.project import Project
from core.text.notation import class_title, counted, decimal, feature_title
from solver.svm.settings import Settings

SCALED_UNITS = {"standard": "z-scores", "minmax": "min–max units"}
MAX_HELD_NAMED = 3


def axis_titles(project: Project, chart: Chart | None) -> tuple[str, str]:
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
    if project.shows_margin_view:
        parts += ["The target against the fit"] if isinstance(chart, FitChart) else _margin_view_caption(chart)
    elif project.shows_slice:
        parts.append(_slice_caption(project))
    if project.has_many_machines and project.pair:
        parts.append(pair_title(project, project.pair))
    if units := SCALED_UNITS.get(project.settings.scaling.method):
        parts.insert(0, f"Trained on {units}" + ("" if parts else "; the axes are in the original units"))
    return "  ·  ".join(parts)


def pair_title(project: Project, pair: tuple[int, int] | None) -> str:
    if pair is None:
        return "Vote of all pairs"
    return " against ".join(class_title(project.dataset.classes, label) for label in sorted(pair))


def _margin_view_caption(chart: Chart | None) -> list[str]:
    if not isinstance(chart, MarginChart):
        return ["Margin view"]
    if not chart.has_machine:
        view_name = "No hyperplane: the points along their two main directions"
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
    return "Slice at " + ", ".join(f"{feature_title(features[k])} = {decimal(float(anchor[k]), 3)}" for k in held)


def settings_caption(settings: Settings) -> str:
    parameters = settings.kernel.parameters if settings.hard_margin else settings.parameters
    parts = [f"{settings.kernel.title} kernel"]
    parts += [f"{parameter.symbol} = {decimal(settings[name], 6)}" for name, parameter in parameters.items()]
    is_weighted = "balanced" in settings.svm_type.switches and (settings.balanced or bool(settings.class_weights))
    if settings.hard_margin:
        parts.append("hard margin")
    elif is_weighted:
        parts.append("weighted by class")
    if not settings.intercept:
        parts.append("b = 0")
    return ", ".join(parts)
