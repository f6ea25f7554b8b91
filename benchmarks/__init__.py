"""Run with `uv run --group benchmarks python -m benchmarks`."""
