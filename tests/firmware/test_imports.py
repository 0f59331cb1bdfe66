"""Imports point one way, in annotations too."""

import ast
from graphlib import TopologicalSorter

from hexlife_host.install.bundle import package_sources

# Each row may import from its own and those after it. The rest are what drivers plug into.
ROWS = [
    "start power_up",
    "loop",
    "link home net",
    "wall",
    "show",
    "light sound",
    "state",
    "life settings scene tasks protocol daytime errors runtime",
]
ROW_OF = {name: row for row, names in enumerate(ROWS) for name in names.split()}


def imports():
    sources = {path[:-3].replace("/", "."): text for path, text in package_sources().items()}
    found = {}
    for module, text in sources.items():
        lines = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom)]
        names = {line.module for line in lines}
        names |= {f"{line.module}.{name.name}" for line in lines for name in line.names}
        found[module] = names & sources.keys()
    return found


def test_there_is_no_circle():
    order = list(TopologicalSorter(imports()).static_order())
    assert order.index("hexlife.state") < order.index("hexlife.start")


def test_no_module_imports_from_a_row_above_it_and_only_drivers_import_drivers():
    for module, names in imports().items():
        own = module.split(".")[1]
        for other in (name.split(".")[1] for name in names):
            assert other != "drivers" or own == "drivers", module
            if own in ROW_OF and other in ROW_OF:
                assert ROW_OF[other] >= ROW_OF[own], (module, other)
