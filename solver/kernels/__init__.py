"""The kernels. A new one is a subclass of Kernel and a line in KERNELS."""

from solver.kernels.custom import Custom
from solver.kernels.functions import Gaussian, Kernel, Laplacian, Linear, Polynomial, Sigmoid

KERNELS: dict[str, type[Kernel]] = {
    kernel.name: kernel for kernel in (Linear, Polynomial, Gaussian, Laplacian, Sigmoid, Custom)
}
