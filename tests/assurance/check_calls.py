"""Usage: assure calls | check_calls.py

A public call is taken to handle a secret unless lists.py says that it does not.
"""
import sys

import lists
from disassembly import matches


def main():
    calls = dict(line.split() for line in sys.stdin)
    missing = [name for name, workload in calls.items()
               if workload == "none" and not matches(name, lists.PUBLIC_ONLY)]
    for name in missing:
        print(f"FAULT: {name} has no workload. Name it in the `calls` of one in tools/workloads, "
              "or, if it takes no secret, add it to PUBLIC_ONLY in tests/assurance/lists.py.")
    return 1 if missing or not calls else 0


if __name__ == "__main__":
    sys.exit(main())
