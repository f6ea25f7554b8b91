"""The panels beside the canvas. Each reads the document and never calls another."""
