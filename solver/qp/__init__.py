"""One box-constrained quadratic programme solver, which knows nothing about SVMs."""
