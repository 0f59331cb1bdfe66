import ast
import json
from functools import cache

import pytest

from support.runtimes import ROOT, RUNTIMES, TESTS, run_script

KERNELS = [("cpython", "sliced"), ("micropython", "viper"), ("wasm", "sliced")]


def rows(name):
    return [json.loads(line) for line in (TESTS / "vectors" / name).read_text().splitlines()]


@cache
def played(runtime):
    return run_script(runtime, "play_vectors.py")


@pytest.mark.parametrize("stepper", ["plain", "tuned"])
@pytest.mark.parametrize("runtime", RUNTIMES)
def test_steps(runtime, stepper):
    assert played(runtime)[stepper] == [row["end"] for row in rows("hex61-steps.jsonl")]


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_fates(runtime):
    expected = [[row["ends"], row["period"], row["loop"]] for row in rows("hex61-fates.jsonl")]
    assert played(runtime)["fates"] == expected


@pytest.mark.parametrize(("runtime", "kernel"), KERNELS)
def test_each_tuned_kernel_agrees_with_the_plain_stepper(runtime, kernel):
    assert played(runtime)["kernels"] == [f"hex4_{kernel}"]
    assert played(runtime)["disagreements"] == 0


@pytest.mark.parametrize(("runtime", "kernel"), KERNELS)
def test_every_shape_steps_as_the_plain_stepper_does_without_allocating(runtime, kernel):
    outcome = run_script(runtime, "compare_steppers.py")
    assert (outcome["compared"], outcome["differences"]) == (7200, [])
    assert set(outcome["modules"]) == {"plain", "layout", kernel, f"hex4_{kernel}"}


@pytest.mark.parametrize("module", ["sliced", "hex4_sliced"])
def test_no_step_assigns_three_values_at_once(module):
    # CircuitPython builds a tuple for that. MicroPython does not, so heap_lock cannot notice.
    tree = ast.parse((ROOT / f"firmware/hexlife/life/step_{module}.py").read_text())
    unpacked = [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple)
    ]
    assert max(len(value.elts) for value in unpacked if isinstance(value, ast.Tuple)) == 2


@pytest.mark.parametrize("runtime", ["micropython", "wasm"])
def test_seeds_shapes_maps_and_light_are_the_same_on_every_runtime(runtime):
    assert played(runtime)["portable"] == played("cpython")["portable"]


def test_stepping_drawing_and_reading_a_card_allocate_nothing_on_32_bits():
    outcome = run_script("wasm", "heap_locked.py")
    assert outcome["largest"] == 2**31 - 1
    assert [work for work, ok in outcome["results"].items() if not ok] == [
        "a sum that reaches bit 30"
    ]


@pytest.mark.parametrize("architecture", ["armv6m", "armv7emdp", "rv32imc"])
def test_firmware_compiles_for_each_processor(architecture):
    import mpy_cross

    for path in (ROOT / "firmware").rglob("*.py"):
        compiler = mpy_cross.run(f"-march={architecture}", "-o", "out.mpy", str(path))
        assert compiler.wait() == 0, path
