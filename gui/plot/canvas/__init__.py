"""The plot: its widget, one file for each drawn layer, and one for each mouse tool."""
