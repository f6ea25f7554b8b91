"""The mouse tools. A new one is a file here and a line in TOOLS."""

from gui.plot.tools import erase, point, select, spray

TOOLS = {tool.name: tool for tool in (point.TOOL, spray.TOOL, erase.TOOL, select.TOOL)}
