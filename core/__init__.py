"""The application with no Qt and no files."""
