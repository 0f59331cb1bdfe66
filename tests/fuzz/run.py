"""Coverage-guided fuzzing: `run.py PARSER SECONDS`. An input that fails is kept in found/.

Instrumented code leaks memory, so a long run is many short ones that share their inputs.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hexlife", "hexlife_host"]):
    from fuzz.fuzz_targets import TARGETS

parser, seconds = sys.argv[1:]
check, seeds = TARGETS[parser]
found = Path(__file__).parent / "found"
corpus = Path(__file__).parents[2] / ".fuzz_cache" / parser
for folder in (found, corpus):
    folder.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds):
    (corpus / str(number)).write_bytes(seed)
limits = [f"-max_total_time={seconds}", "-max_len=2000", "-timeout=20", "-rss_limit_mb=4096"]
report = [f"-artifact_prefix={found}/{parser}-", "-verbosity=0", "-print_final_stats=1"]
atheris.Setup([sys.argv[0], str(corpus), *limits, *report], check)
atheris.Fuzz()
