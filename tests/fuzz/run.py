"""Coverage-guided fuzzing: `run.py PARSER SECONDS`. An input that fails is kept in found/."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hexlife", "hexlife_host"]):
    from fuzz.fuzz_targets import TARGETS

parser, seconds = sys.argv[1:]
check, seeds = TARGETS[parser]
found = Path(__file__).parent / "found"
found.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    limits = [f"-max_total_time={seconds}", "-max_len=2000", "-timeout=20", "-verbosity=0"]
    limits.append("-rss_limit_mb=12000")  # instrumented code leaks, though plain code does not
    report = [f"-artifact_prefix={found}/{parser}-", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], corpus, *limits, *report], check)
    atheris.Fuzz()
