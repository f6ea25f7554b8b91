"""SVM Lab's entry point: opens the window, or hands a subcommand to the command line."""

import sys

from svmlab import launch


def main() -> int:
    return launch()


if __name__ == "__main__":
    sys.exit(main())
