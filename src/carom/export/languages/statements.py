"""Rewrites statements and their comments. The defaults are those of the C family."""

import ast
from collections import Counter
from collections.abc import Iterator

from carom.export.languages.expressions import OPERATORS, Expressions
from carom.export.languages.lines import fitted
from carom.export.languages.program import VECTOR, element_of, fields_in, type_named

Lines = list[str]
#: Names with their types.
Typed = list[tuple[str, str]]


class Statements(Expressions):
    indent = "    "
    comment = "//"
    end = ";"
    #: What follows the last of several items that have a line each.
    last_comma = ""
    #: Whether `a += b` can stand for `a = a + b` with vectors. In pygame it changes `a` in place.
    vector_operators = True

    def write(self) -> Lines:
        """The whole module."""
        self.source = self.program.sources[self.module].splitlines()
        lines = self.module_of(self.program.trees[self.module].body)
        return [row for line in lines for row in fitted(line, self.indent, self.last_comma)]

    def definitions(self, nodes: list[ast.stmt], gap: int = 1) -> Lines:
        lines: Lines = []
        was_constant = True
        for node in nodes:
            above = self.above(node)
            is_constant = isinstance(node, ast.Assign)
            if lines:
                lines += [""] * ("" in above if is_constant and was_constant else gap)
            lines += [*filter(None, above), *self._definition(node)]
            was_constant = is_constant
        return lines

    def _definition(self, node: ast.stmt) -> Lines:
        self.scope = {}
        if isinstance(node, ast.Assign):
            return self.constant(ast.unparse(node.targets[0]), node.value)
        assert isinstance(node, ast.FunctionDef | ast.ClassDef)
        about = (ast.get_docstring(node) or "").splitlines()
        if isinstance(node, ast.ClassDef):
            self.scope = {"self": node.name}
            parameters = [(name, kind) for _, name, kind, value in self.fields(node) if not value]
            return self.documentation(about) + self.record(node, parameters)
        parameters = [(each.arg, type_named(each.annotation)) for each in node.args.args]
        self.result = type_named(node.returns)
        body = self.block(node.body[bool(about) :], dict(parameters))
        head = self.signature(node.name, parameters, self.result)
        return self.documentation(about) + self.suite(head, body)

    def above(self, node: ast.stmt) -> Lines:
        """The comments and blank lines just before a statement."""
        row = node.lineno - 1 - len(getattr(node, "decorator_list", ()))
        lines: Lines = []
        while row > 0 and self.source[row - 1].lstrip()[:1] in ("", "#"):
            row -= 1
            lines.insert(0, self.source[row].strip().replace("#", self.comment, 1))
        return lines

    def fields(self, record: ast.ClassDef) -> Iterator[tuple[Lines, str, str, str]]:
        """Each field's comments, name, type and first value, if the constructor is not told it."""
        for name, line in fields_in(record).items():
            kind = self.program.types[f"{record.name}.{name}"]
            match line.value:
                case None:
                    value = ""
                case ast.Call(func=ast.Name(id="field")):
                    value = self.built_in["zero"] if kind == VECTOR else self.empty(kind)
                case given:
                    value = self.value(given, kind)
            yield [*filter(None, self.above(line))], name, kind, value

    def block(self, nodes: list[ast.stmt], new: dict[str, str] | None = None) -> Lines:
        outer = self.scope
        self.scope = outer | (new or {})
        lines: Lines = []
        names = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
        assigned = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        for node in nodes:
            lines += self.above(node) + self.statement(node, assigned)
        self.scope = outer
        return lines

    def statement(self, node: ast.stmt, assigned: Counter[str]) -> Lines:
        match node:
            case ast.If():
                return self.branches(node)
            case ast.While(test=test, body=body):
                return self.suite(f"while {self.condition(test)}", self.block(body))
            case ast.For(ast.Name(id=name), ast.Call(ast.Name(id="range"), bounds), body):
                *start, stop = map(self.text, bounds)
                head = self.counting(name, start[0] if start else "0", stop)
                return self.suite(head, self.block(body, {name: "int"}))
            case ast.For(target=ast.Name(id=name), iter=items, body=body):
                lines = self.block(body, {name: element_of(self.type_of(items))})
                return self.suite(self.each(self.local(name), self.text(items)), lines)
        return [self._simple(node, assigned) + self.end]

    def _simple(self, node: ast.stmt, assigned: Counter[str]) -> str:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name not in self.scope:
                return self._declare(name, self.type_of(value), self.text(value), assigned)
            case ast.AnnAssign(
                target=ast.Name(id=name), annotation=note, value=ast.expr() as value
            ):
                kind = type_named(note)
                return self._declare(name, kind, self.value(value, kind), assigned)
            case ast.Assign(targets=[target], value=ast.BinOp(left=left, op=op, right=right)) if (
                self.vector_operators and ast.unparse(left) == ast.unparse(target)
            ):
                return self._simple(ast.AugAssign(target, op, right), assigned)  # type: ignore[arg-type]
            case ast.Assign(targets=[target], value=value):
                return f"{self.text(target)} = {self.value(value, self.type_of(target))}"
            case ast.AugAssign(target=changed, op=operator, value=value):
                return f"{self.text(changed)} {OPERATORS[type(operator)][0]}= {self.text(value)}"
            case ast.Return(value=ast.expr() as value):
                return f"return {self.value(value, self.result)}"
            case ast.Return() | ast.Break() | ast.Continue():
                return ast.unparse(node)
            case ast.Expr(value=value):
                return self.text(value)
        raise NotImplementedError(ast.unparse(node))

    def _declare(self, name: str, kind: str, value: str, assigned: Counter[str]) -> str:
        self.scope[name] = kind
        return f"{self.declaration(name, kind, changes=assigned[name] > 1)} = {value}"

    def branches(self, node: ast.If, word: str = "if") -> Lines:
        lines = self.suite(f"{word} {self.condition(node.test)}", self.block(node.body))
        match node.orelse:
            case []:
                return lines
            case [ast.If() as other] if other.col_offset == node.col_offset:
                return self.chain(
                    lines, self.branches(other, self.spellings.get("elif", "else if"))
                )
        return self.chain(lines, self.suite("else", self.block(node.orelse)))

    def indented(self, lines: Lines) -> Lines:
        return [line and self.indent + line for line in lines]

    def condition(self, test: ast.expr) -> str:
        return f"({self.text(test)})"

    def chain(self, branch: Lines, other: Lines) -> Lines:
        return branch + other

    def counter(self, declared: str, name: str, start: str, stop: str) -> str:
        name = self.local(name) or "i"
        return f"for ({declared} {name} = {start}; {name} < {stop}; {name}++)"

    # What each language must say for itself.

    def module_of(self, nodes: list[ast.stmt]) -> Lines:
        raise NotImplementedError

    def documentation(self, about: Lines) -> Lines:
        raise NotImplementedError

    def constant(self, name: str, value: ast.expr) -> Lines:
        raise NotImplementedError

    def record(self, node: ast.ClassDef, parameters: Typed) -> Lines:
        raise NotImplementedError

    def signature(self, name: str, parameters: Typed, result: str) -> str:
        raise NotImplementedError

    def suite(self, head: str, body: Lines) -> Lines:
        raise NotImplementedError

    def declaration(self, name: str, kind: str, *, changes: bool) -> str:
        raise NotImplementedError

    def counting(self, name: str, start: str, stop: str) -> str:
        raise NotImplementedError

    def each(self, name: str, items: str) -> str:
        raise NotImplementedError
