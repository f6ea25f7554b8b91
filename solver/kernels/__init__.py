"""The kernels, their matrices, and quick sums of them."""
