"""pyqtgraph, set up for this program: what the canvas, the lenses and the figures share. It knows nothing of SVMs."""
