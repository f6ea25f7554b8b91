"""The installed `svmlab` command."""

import sys
from pathlib import Path


def launch() -> int:
    private_folder = Path(__file__).with_name("_app")
    if private_folder.is_dir():
        sys.path.insert(0, str(private_folder))
    from main import main

    return main()
