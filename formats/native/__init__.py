"""SVM Lab's own files: projects, models and lessons."""
