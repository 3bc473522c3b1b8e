"""Reads what a test shader asks for in its comments. docs/building.md lists the directives."""

import operator
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field

from toolchain import TestFailure

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Expectation:
    name: str
    relation: str
    count: int

    def holds_for(self, found: int) -> bool:
        return RELATIONS[self.relation](found, self.count)

    def __str__(self) -> str:
        return f"{self.name} {self.relation} {self.count}"


@dataclass
class Directives:
    expectations: list[Expectation] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    compile_flags: list[str] = field(default_factory=list)
    environment: str = "vulkan1.3"
    remarks: list[str] = field(default_factory=list)
    absent_remarks: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    needs_legalizing: bool = False
    alias: bool = False
    run: bool = True


def parse_expectation(text: str) -> Expectation:
    match text.split():
        case [name, relation, count] if relation in RELATIONS and count.isdecimal():
            return Expectation(name, relation, int(count))
        case _:
            raise TestFailure(f"'expect: {text}' is not of the form 'expect: NAME == N'")


def parse_directives(source: str) -> Directives:
    directives = Directives()
    for comment in re.findall(r"^[ \t]*(?://|;)(.*)", source, flags=re.MULTILINE):
        key, colon, value = (part.strip() for part in comment.partition(":"))
        match key + colon:
            case "expect:":
                directives.expectations.append(parse_expectation(value))
            case "flags:":
                directives.flags += shlex.split(value)
            case "compile:":
                directives.compile_flags += shlex.split(value)
            case "env:":
                directives.environment = value
            case "remark:":
                directives.remarks.append(value)
            case "no-remark:":
                directives.absent_remarks.append(value)
            case "error:":
                directives.errors.append(value)
            case "needs-legalizing":
                directives.needs_legalizing = True
            case "alias":
                directives.alias = True
            case "no-run":
                directives.run = False
    return directives
