"""Making source lean, since a board has little memory and keeps every name that it loads.

This takes out docstrings and types, and numbers private names, variables and arguments. Lines keep
their numbers, so a traceback still fits the repository.
"""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import accumulate

_PUBLIC = "/life/"  # whose functions an owner's program may call
Cut = tuple[int, int, bytes]  # from, to, and what goes there


def all_trimmed(modules: dict[str, bytes]) -> dict[str, bytes]:
    inherited = _inherited_names(tuple(modules.values()))
    named = _keywords(tuple(modules.values()))

    def among(names: frozenset[str], source: bytes) -> frozenset[str]:
        return frozenset(name for name in names if name.encode() in source)

    # With only the names that it has, a module is the same for most targets, and is trimmed once.
    return {
        path: trimmed(
            source, among(inherited, source), None if _PUBLIC in path else among(named, source)
        )
        for path, source in modules.items()
    }


@cache
def _keywords(sources: tuple[bytes, ...]) -> frozenset[str]:
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    return frozenset(node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg)


@cache
def trimmed(
    source: bytes, staying: frozenset[str] = frozenset(), named: frozenset[str] | None = None
) -> bytes:
    """`named` is the arguments that any caller names. With None, all of them may be."""
    source = source.replace(b"\r\n", b"\n")
    removals = _docstrings_and_type_imports, _annotations, _unused_imports
    for find_cuts in (
        *removals,
        partial(_private_names, staying=staying),
        partial(_locals, named=named),
    ):
        text = _Text(source)
        for start, stop, replacement in sorted(find_cuts(text), reverse=True):
            rest_of_line, end, later = source[stop:].partition(b"\n")
            lost_lines = b"\n" * source.count(b"\n", start, stop)
            source = source[:start] + replacement + rest_of_line + end + lost_lines + later
    return re.sub(rb"(?m)^ *(#.*)?$", b"", source).replace(b"TYPE_CHECKING", b"False")


class _Text:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.tree = ast.parse(source)
        self.nodes = list(ast.walk(self.tree))
        self._line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def start(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._line_starts[node.lineno] + node.col_offset

    def stop(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._line_starts[node.end_lineno or 0] + (node.end_col_offset or 0)


def _docstrings_and_type_imports(text: _Text) -> Iterator[Cut]:
    for node in text.nodes:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            docstring, *rest = node.body
            yield text.start(docstring), text.stop(docstring), b"" if rest else b"pass"
    openings = (b"TYPE_CHECKING = False", b"if TYPE_CHECKING:", b"try:\n    from typing import")
    for statement in text.tree.body:
        if text.source.startswith(openings, text.start(statement)):
            yield text.start(statement), text.stop(statement), b""


def _annotations(text: _Text) -> Iterator[Cut]:
    read_by_viper = {
        node
        for function in text.nodes
        if isinstance(function, ast.FunctionDef)
        and "micropython.viper" in map(ast.unparse, function.decorator_list)
        for node in ast.walk(function)
    }
    for node in text.nodes:
        if node in read_by_viper:
            continue
        if isinstance(node, ast.arg) and node.annotation:
            yield text.start(node), text.stop(node), node.arg.encode()
        elif isinstance(node, ast.FunctionDef) and node.returns:
            arrow = text.source.rindex(b" ->", 0, text.start(node.returns))
            yield arrow, text.stop(node.returns), b""
        elif isinstance(node, ast.AnnAssign) and node.value:
            equals = text.source.index(b"=", text.stop(node.annotation))
            yield text.stop(node.target), equals, b" "
        elif isinstance(node, ast.AnnAssign):
            yield text.start(node), text.stop(node), b"pass"


def _in_f_strings(text: _Text) -> set[str]:
    """Names that must stay, since Python 3.11 gives no true positions there."""
    strings = (node for node in text.nodes if isinstance(node, ast.JoinedStr))
    return {name for string in strings for node in ast.walk(string) if (name := _name_of(node))}


def _name_of(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.name if isinstance(node, ast.FunctionDef) else ""


def _names(text: _Text) -> list[ast.Name]:
    return [node for node in text.nodes if isinstance(node, ast.Name)]


def _unused_imports(text: _Text) -> Iterator[Cut]:
    """Those that only annotations used."""
    used = {name.id for name in _names(text)}
    imports = [line for line in text.tree.body if isinstance(line, ast.ImportFrom)]
    for line in [] if "__all__" in used else imports:
        if not any((name.asname or name.name) in used for name in line.names):
            yield text.start(line), text.stop(line), b""


def _private_names(text: _Text, staying: frozenset[str]) -> Iterator[Cut]:
    """Every module uses the same few numbered names for those that it defines."""
    arguments = {node.arg for node in text.nodes if isinstance(node, ast.arg)}
    own = _private_definitions(text.nodes) - staying - arguments - _in_f_strings(text)
    numbers = {name: number for number, name in enumerate(sorted(own))}
    for node in text.nodes:
        if (name := _name_of(node)) not in numbers:
            continue
        if isinstance(node, ast.FunctionDef):
            start = text.source.index(b"def ", text.start(node)) + len(b"def ")
        else:
            assert isinstance(node, ast.expr)
            start = text.stop(node) - len(name)
        yield start, start + len(name), b"_p%d" % numbers[name]


def _private_definitions(nodes: Iterable[ast.AST]) -> set[str]:
    definitions = (
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef) or isinstance(getattr(node, "ctx", None), ast.Store)
    )
    return _private(map(_name_of, definitions))


def _private(names: Iterable[str]) -> set[str]:
    return {name for name in names if re.match("_[A-Za-z]", name)}


@cache
def _inherited_names(sources: tuple[bytes, ...]) -> frozenset[str]:
    """The private names of classes whose base, in another module or a library, may have some too.

    The two would give one name different numbers, or one number to different names.
    """
    trees = list(map(ast.parse, sources))
    classes = [
        (tree, node) for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    ]
    homes = {node.name: tree for tree, node in classes}
    plain = {
        node.name
        for _, node in classes
        if not node.bases and not _private_definitions(ast.walk(node))
    }
    return frozenset(
        name
        for tree, node in classes
        for base in set(map(ast.unparse, node.bases)) - plain
        if homes.get(base) is not tree
        for name in _private(map(_name_of, ast.walk(node)))
    )


def _locals(text: _Text, named: frozenset[str] | None) -> Iterator[Cut]:
    """Every module uses the same few numbered names."""
    scopes = [symtable.symtable(text.source.decode(), "module", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    staying = _in_f_strings(text) | {
        symbol.get_name()
        for scope in scopes
        for symbol in scope.get_symbols()
        if scope.get_type() != "function"
        or symbol.is_global()
        or (symbol.is_parameter() and (named is None or symbol.get_name() in named))
        or symbol.is_imported()
        or symbol.is_namespace()
        or symbol.is_nonlocal()
    }
    handlers = (node for node in text.nodes if isinstance(node, ast.ExceptHandler))
    staying |= {handler.name for handler in handlers if handler.name}
    numbers: dict[str, int] = {}
    for node in text.nodes:
        if isinstance(node, ast.Name | ast.arg):
            name = node.id if isinstance(node, ast.Name) else node.arg
            if name not in staying and name != "self":
                number = numbers.setdefault(name, len(numbers))
                yield text.start(node), text.start(node) + len(name), b"_%d" % number
