"""Writes a contracts.ini as assertions, for LIMB64_CHECKED in core/bounds.h.

A kind is asserted if it can be written with the functions of ranges.py. The others are forms of a
strategy's own, which C never looks into."""

import ast
import re
from pathlib import Path

from contract_files import Contracts, Kernel, read_sections
from declarations import Mistake
from ranges import Conditions
from text import header, list_macro

OPERATORS = {ast.And: "&&", ast.Or: "||", ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Eq: "==",
             ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def conditions(node: ast.expr) -> list[ast.expr]:
    """Each gets an assertion of its own, so that a failure names it."""
    match node:
        case ast.BoolOp(ast.And(), parts):
            return [condition for part in parts for condition in conditions(part)]
        case ast.Compare(ast.Call(ast.Name("max"), parts), [ast.LtE()], limit):
            return [ast.Compare(part, [ast.LtE()], limit) for part in parts]
    return [] if ast.unparse(node) == "True" else [node]


class Assertions:
    """The header for one file. It collects the kinds and the names that the kernels use."""

    def __init__(self, file: Path, family: list[Contracts]) -> None:
        self.file, self.family, self.first = file, family, family[0]
        self.name = file.stem.removesuffix("contracts").rstrip("_") or self.first.family
        self.kinds: set[str] = set()
        self.numbers: set[str] = set()

    def of_field(self, name: str) -> str:
        """A family's code is compiled once for each field."""
        if self.first.family != self.first.field:
            return f"LIMB64_FIELD_NUMBER({name})" if name.isupper() else f"LIMB64_IS({name})"
        prefix = f"limb64_{self.first.field}"
        return f"{prefix.upper()}_{name}" if name.isupper() else f"{prefix}_is_{name}"

    def in_c(self, node: ast.expr, names: dict[str, str]) -> str:
        def inner(part: ast.expr) -> str:
            needs_brackets = isinstance(part, (ast.BoolOp, ast.IfExp)) or (
                isinstance(part, ast.BinOp) and isinstance(node, ast.BinOp))
            return f"({self.in_c(part, names)})" if needs_brackets else self.in_c(part, names)

        match node:
            case ast.Constant(int(value)):
                return str(int(value))
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name) if name.isupper():
                self.numbers |= {name}
                return self.of_field(name)
            case ast.BoolOp(operator, parts):
                return f" {OPERATORS[type(operator)]} ".join(map(inner, parts))
            case ast.BinOp(left, sign, right):
                return f"{inner(left)} {OPERATORS[type(sign)]} {inner(right)}"
            case ast.Compare(left, [relation], [right]):
                return f"{inner(left)} {OPERATORS[type(relation)]} {inner(right)}"
            case ast.IfExp(condition, if_true, if_false):
                return f"{inner(condition)} ? {inner(if_true)} : {inner(if_false)}"
        raise Mistake(f"{self.first.path}: an assertion cannot say {ast.unparse(node)}")

    # ---- Kernels ---------------------------------------------------------------------------------

    def plain_check(self, argument: str, node: ast.expr, names: dict[str, str]) -> list[str]:
        """For a kind with no parameter, or several values of one in a row."""
        counts = []
        while isinstance(node, ast.Call) and ast.unparse(node.func) == "several":
            if len(node.args) != 2:
                return []
            counts.append(node.args[0])
            node = node.args[1]
        kind = ast.unparse(node)
        if not all(scope.get(kind) is not None and scope[kind] == contracts.plain_scopes[0][kind]
                   for contracts in self.family for scope in contracts.plain_scopes):
            return []
        self.kinds.add(kind)
        factors = [self.in_c(count, names) for count in counts] or ["1"]
        count = " * ".join(f"({x})" if " " in x and counts[1:] else x for x in factors)
        return [f"LIMB64_ASSERT({self.of_field(kind)}({argument}, {count}));"]

    def plain_statements(self, kernel: Kernel) -> list[str]:
        names = {x.expression: f"({x.name})" for x in kernel.arguments if x.role == "is"}
        before, after = ([line for x in kernel.arguments if x.role in roles for line in
                          self.plain_check(x.name, parsed(x.expression), names)]
                         for roles in (("in", "inout"), ("out", "inout")))
        return [*before, "call;", *after]

    def statements_with_magnitudes(self, kernel: Kernel) -> list[str]:
        """The arguments are values of core/field/fp_magnitude.h. There are none for a kernel that
        takes other values."""
        names = {name: f"{name}_" for name in kernel.magnitudes}
        before, after, kinds = [], [], set()
        for x in kernel.arguments:
            found = re.findall(r"(\w+)\(([^()]*)\)", x.expression)  # before the call, and after it
            if x.expression != ", ".join(f"{kind}({m})" for kind, m in found) or any(
                    f"{kind}(m)" not in self.first.kinds for kind, _ in found):
                return []
            kinds |= {kind for kind, _ in found}
            checks = [f"k, {self.of_field(kind)}, {x.name}, {self.in_c(parsed(m), names)}"
                      for kind, m in found]
            if x.role != "out" and found[0][1] == f"m{x.name}":
                value = checks[0].rpartition(",")[0]
                before.append(f"const unsigned m{x.name}_ = FP_TERM({value});")
            elif x.role != "out":
                before.append(f"fp_check({checks[0]});")
            if x.role != "in":
                after.append(f"FP_BECOMES({checks[-1]});")
        self.kinds |= kinds
        before += [f"LIMB64_ASSERT({self.in_c(condition, names)});"
                   for condition in conditions(parsed(kernel.needs))]
        before += [f"(void){name};" for name in names.values()
                   if " ".join(before + after).count(name) == 1]
        return [*before, "call;", *after]

    def macro(self, kernel: Kernel) -> str:
        has_magnitudes = "MAX_MAGNITUDE" in self.first.definitions
        statements = self.statements_with_magnitudes if has_magnitudes else self.plain_statements
        lines = statements(kernel)
        parameters = ", ".join(["k", "call", *(x.name for x in kernel.arguments)])
        name = f"LIMB64_CONTRACT_{self.first.family}_{kernel.name}({parameters})"
        return "\n" + list_macro(name, lines) if lines else ""

    # ---- Kinds -----------------------------------------------------------------------------------

    def function(self, contracts: Contracts, title: str, spell: Conditions) -> str:
        """Says whether a value of one field is of a kind."""
        kind = title.removesuffix("(m)")
        start = f"static inline bool limb64_{contracts.field}_is_{kind}(const uint64_t *a, "
        forms = {bool(scope.get("IN_DIGITS")): scope for scope in contracts.plain_scopes}
        if kind == title:
            layout = forms[False][kind]
            return (f"{start}size_t count)\n{{\n    bool holds = true;\n"
                    f"    for (; count > 0; count--, a += {layout.size // 8})\n"
                    f"        holds &= {spell.of(layout)};\n    return holds;\n}}\n")
        in_digits, in_words = (spell.of(*map(scope[kind], range(1, scope["MAX_MAGNITUDE"] + 1)))
                               for scope in (forms[True], forms[False]))
        return (f"{start}unsigned m, bool in_digits)\n{{\n    return in_digits\n"
                f"        ? {in_digits}\n        : {in_words};\n}}\n")

    def field(self, contracts: Contracts) -> str:
        """What this file defines. The rest is in the header of the file that it includes."""
        spell = Conditions(f"limb64_{contracts.field}_{self.name}_bound")
        definitions, = read_sections(self.file, "contracts").values()
        numbers = [f"#define LIMB64_{contracts.field.upper()}_{name} "
                   f"{contracts.plain_scopes[0][name]:d}\n"
                   for name in definitions if name in self.numbers]
        functions = [self.function(contracts, title, spell)
                     for title in read_sections(self.file, "kind")
                     if title.removesuffix("(m)") in self.kinds]
        text = "".join([*numbers, spell.tables(), *functions])
        return text and "\n" + text

    def outputs(self) -> dict[str, str]:
        macros = "".join(map(self.macro, self.first.kernels))
        body = ('#include "core/bounds.h"\n\n#if LIMB64_CHECK_BOUNDS\n' + macros
                + "".join(map(self.field, self.family)) + "\n#endif\n")
        comment = f"The assertions of {self.first.path}."
        return header(f"core/contracts/{self.name}.h", comment, body) if self.kinds else {}
