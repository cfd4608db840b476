"""A claim as SMT-LIB that is satisfiable exactly when the claim has a counterexample, for Z3 and cvc5."""
import ast
import re
from fractions import Fraction

RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=", ast.NotEq: "distinct"}
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
BINDER = re.compile(r"(int )?(\w+) in ([\[(])(.*?), (.*?)([\])])(?:, (?=(?:int )?\w+ in )|$)")


class Inexpressible(Exception):
    """The solver's language lacks something that the claim uses."""


class Query:
    def __init__(self, claim: str, has_exp: bool) -> None:
        self.has_exp = has_exp
        self.lines = ["(set-logic ALL)"]
        self.names = {"pi": "real.pi"} if has_exp else {}
        binders, _, body = claim.removeprefix("forall ").rpartition(":")
        for whole, name, opening, lower, upper, closing in BINDER.findall(binders):
            self.names[name] = self.fresh("Int" if whole else "Real")
            if lower != "-inf":
                self.assume(self.read(f"{lower} {'<' if opening == '(' else '<='} {name}"))
            if upper != "inf":
                self.assume(self.read(f"{name} {'<' if closing == ')' else '<='} {upper}"))
        hypothesis, _, conclusion = body.rpartition("->")
        if hypothesis:
            self.assume(self.read(hypothesis))
        self.assume(f"(not {self.read(conclusion)})")

    def text(self) -> str:
        return "\n".join([*self.lines, "(check-sat)\n"])

    def fresh(self, sort: str = "Real") -> str:
        name = f"v{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {sort})")
        return name if sort == "Real" else f"(to_real {name})"

    def assume(self, formula: str) -> None:
        self.lines.append(f"(assert {formula})")

    def read(self, text: str) -> str:
        exact = re.sub(r"(?<![\w.])\d+(\.\d+)?(e-?\d+)?", r"'\g<0>'", text.strip().replace("^", "**"))
        return self.term(ast.parse(exact, mode="eval").body)

    def term(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str(digits)):
                return "(/ {}.0 {}.0)".format(*Fraction(digits).as_integer_ratio())
            case ast.Name("e"):
                return self.call("exp", "1.0")
            case ast.Name(name) if name in self.names:
                return self.names[name]
            case ast.UnaryOp(op, operand):
                return f"({'not' if isinstance(op, ast.Not) else '-'} {self.term(operand)})"
            case ast.BinOp(base, ast.Pow(), exponent):
                return self.power(self.term(base), exponent)
            case ast.BinOp(left, op, right):
                return f"({OPERATORS[type(op)]} {self.term(left)} {self.term(right)})"
            case ast.BoolOp(op, parts):
                return f"({type(op).__name__.lower()} {' '.join(map(self.term, parts))})"
            case ast.Compare(left, ops, rest):
                sides = [self.term(side) for side in [left, *rest]]
                links = (f"({RELATIONS[type(op)]} {a} {b})" for op, a, b in zip(ops, sides, sides[1:]))
                return f"(and true {' '.join(links)})"
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, *map(self.term, arguments))
        raise Inexpressible(ast.unparse(node))

    def power(self, base: str, exponent: ast.expr) -> str:
        written = re.fullmatch(r"(-?)'([\d.]+)'(?: / '(\d+)')?", ast.unparse(exponent))
        ratio = Fraction(written[2]) / int(written[3] or 1) if written else None
        if not written or ratio is None or max(ratio.as_integer_ratio()) > 500:
            return self.call("exp", f"(* {self.term(exponent)} {self.call('ln', base)})")
        whole = f"(* 1.0 1.0 {' '.join([self.root(base, ratio.denominator)] * ratio.numerator)})"
        return f"(/ 1.0 {whole})" if written[1] else whole

    def root(self, x: str, degree: int) -> str:
        if degree == 1:
            return x
        root = self.fresh()
        self.assume(f"(and (>= {root} 0.0) (= {x} (* {' '.join([root] * degree)})))")
        return root

    def call(self, name: str, x: str, y: str = "", *_: str) -> str:
        if name == "sqrt":
            return self.root(x, 2)
        plain = {"abs": f"(ite (< {x} 0.0) (- {x}) {x})", "min": f"(ite (< {x} {y}) {x} {y})",
                 "max": f"(ite (< {x} {y}) {y} {x})", "floor": f"(to_real (to_int {x}))",
                 "ceil": f"(- (to_real (to_int (- {x}))))"}
        if name in plain:
            return plain[name]
        if not self.has_exp or name not in ("exp", "ln", "log2", "kl"):
            raise Inexpressible(name)
        if name == "exp":
            return f"(exp {x})"
        if name == "log2":
            return f"(/ {self.call('ln', x)} {self.call('ln', '2.0')})"
        if name == "kl":
            pairs = [(x, y), (f"(- 1.0 {x})", f"(- 1.0 {y})")]
            return "(+ {} {})".format(*(f"(* {p} {self.call('ln', f'(/ {p} {q})')})" for p, q in pairs))
        logarithm = self.fresh()
        self.assume(f"(=> (> {x} 0.0) (= (exp {logarithm}) {x}))")
        return logarithm
