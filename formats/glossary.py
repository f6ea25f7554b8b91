"""The glossary that ships in resources."""

import msgspec

from core.about import RESOURCES


def glossary() -> dict[str, str]:
    """Each term with its meaning, as plain text."""
    return msgspec.json.decode((RESOURCES / "glossary.json").read_bytes(), type=dict[str, str])
