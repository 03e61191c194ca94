"""What a program defines, and the type of each of its expressions."""

import ast
from collections.abc import Mapping

VECTOR = "Vector2"
#: What is not a float among the results of built-in functions and methods.
BUILT_IN = {VECTOR: VECTOR, "len": "int", "reflect": VECTOR}

Scope = dict[str, str]


def type_named(annotation: ast.expr | None) -> str:
    """A class is a reference that may be null in every language, so `| None` adds nothing."""
    assert annotation is not None, "templates annotate every parameter and result"
    return ast.unparse(annotation).removesuffix(" | None")


def element_of(list_type: str) -> str:
    return list_type.removeprefix("list[")[:-1]


def name_of(definition: ast.stmt) -> str:
    """The name that a top-level statement defines."""
    if isinstance(definition, ast.Assign):
        return ast.unparse(definition.targets[0])
    assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
    return definition.name


def names_in(node: ast.AST) -> set[str]:
    """Every name that `node` reads, and every method that it calls."""
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            found.add(part.id)
        elif isinstance(part, ast.Call) and isinstance(part.func, ast.Attribute):
            found.add(part.func.attr)
    return found


def fields_in(record: ast.ClassDef) -> dict[str, ast.Assign | ast.AnnAssign]:
    """What declares each field: a line of a dataclass, or an assignment in a bare `__init__`."""
    last = record.body[-1]
    fields: dict[str, ast.Assign | ast.AnnAssign] = {}
    for line in last.body if isinstance(last, ast.FunctionDef) else record.body:
        if isinstance(line, ast.Assign | ast.AnnAssign):
            target = line.targets[0] if isinstance(line, ast.Assign) else line.target
            fields[ast.unparse(target).removeprefix("self.")] = line
    return fields


class Program:
    """Some modules, each of which may use the ones before it."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.trees = {module: ast.parse(source) for module, source in sources.items()}
        self.homes: dict[str, str] = {}
        #: Of each constant, of what each function or class returns, and of each `Class.field`.
        self.types: dict[str, str] = {}
        for module, tree in self.trees.items():
            for definition in tree.body:
                self.homes[name_of(definition)] = module
                self._learn(definition)

    def _learn(self, definition: ast.stmt) -> None:
        match definition:
            case ast.Assign(value=value):
                self.types[name_of(definition)] = self.type_of(value, {})
            case ast.FunctionDef(name=name, returns=result):
                self.types[name] = type_named(result)
            case ast.ClassDef(name=name):
                self.types[name] = name
                for field, line in fields_in(definition).items():
                    self.types[f"{name}.{field}"] = (
                        type_named(line.annotation)
                        if isinstance(line, ast.AnnAssign)
                        else self.type_of(line.value, {"self": name})
                    )

    def imports(self, module: str) -> dict[str, list[str]]:
        """The names that `module` takes from each other module."""
        taken: dict[str, list[str]] = {}
        for name in sorted(names_in(self.trees[module])):
            if self.homes.get(name, module) != module:
                taken.setdefault(self.homes[name], []).append(name)
        return dict(sorted(taken.items()))

    def type_of(self, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Constant(value=value):
                return type(value).__name__
            case ast.Name(id=name):
                return scope.get(name) or self.types[name]
            case ast.Attribute(value=ast.Name(id="math")) | ast.Attribute(attr="x" | "y"):
                return "float"
            case ast.Attribute(value=owner, attr=field):
                return self.types[f"{self.type_of(owner, scope)}.{field}"]
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                return BUILT_IN.get(name) or self.types.get(name, "float")
            case ast.BinOp(left=left, right=right):
                sides = {self.type_of(left, scope), self.type_of(right, scope)}
                return next(kind for kind in (VECTOR, "float", "int") if kind in sides)
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return "bool"
            case ast.UnaryOp(operand=inner) | ast.IfExp(body=inner):
                return self.type_of(inner, scope)
            case ast.List(elts=[first, *_]):
                return f"list[{self.type_of(first, scope)}]"
            case ast.Subscript(value=items):
                return element_of(self.type_of(items, scope))
        raise NotImplementedError(ast.unparse(node))
