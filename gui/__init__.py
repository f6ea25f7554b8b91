"""The window. It holds no formula."""
