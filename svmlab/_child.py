"""The script that `fit` and `show` start. Its argument is `worker` or `window`."""

import gc
import sys
from pathlib import Path

if __name__ == "__main__":
    # Collecting during the imports would only slow the start.
    gc.disable()
    # The caller may have found this package on a path of its own.
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from svmlab._launcher import prepare_process

    del sys.path[0]
    prepare_process()
    from cli.python.serving import serve

    serve(sys.argv[1])
