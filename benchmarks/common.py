"""What the tagging benchmarks share."""

import argparse
import json
import subprocess
from pathlib import Path


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--peers", required=True, help="the Python that has pywsd; see peers.py")
    parser.add_argument("--models", nargs="+", default=["default", "accurate"])
    return parser


def ask_peers(python, task, jobs):
    command = [python, Path(__file__).with_name("peers.py"), task]
    done = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
