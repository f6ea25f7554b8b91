"""Spreads work over the cores. It pays where the work is in BLAS or compiled loops, which release the interpreter."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

# Each thread may hold a kernel matrix.
MAX_THREADS = 8
# Of the names of threads that share one piece of work.
PREFIX = "svmlab-part"


def thread_count() -> int:
    """One within such a thread, whose siblings have the other cores."""
    is_a_part = threading.current_thread().name.startswith(PREFIX)
    return 1 if is_a_part else min(os.process_cpu_count() or 1, MAX_THREADS)


def map_on_threads[Item, Value](work: Callable[[Item], Value], items: Sequence[Item], limit: int) -> list[Value]:
    """`work` of each item, on up to `limit` threads, which have all ended when it returns or raises."""
    count = min(limit, len(items))
    if count <= 1 or (count := min(count, thread_count())) == 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(count, PREFIX) as threads:
        # NumPy keeps its `errstate` in the context, which a thread does not inherit.
        return list(threads.map(lambda context, item: context.run(work, item), [copy_context() for _ in items], items))
