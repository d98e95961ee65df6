"""What the pooling program prints when two real processes share three documents."""

import os
import subprocess
import sys
from pathlib import Path

from scripts.evidence.record.shared.regions import LISTINGS

MODELS = ["distilbert/distilgpt2"]


def record() -> str:
    return run(LISTINGS / "tides.txt", MODELS[0])


def run(file: Path, model: str) -> str:
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    this_machine = ["--standalone", "--local-addr=127.0.0.1"]
    done = subprocess.run(
        [*torchrun, *this_machine, str(LISTINGS / "pool_devices.py"), str(file), model],
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        timeout=600,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout.rstrip()
