"""What the views show: the document, the selection, the live solution, and the threads behind it."""
