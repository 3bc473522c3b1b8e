"""Counts what a disassembled module holds, under the names that `expect:` lines use.

WORD          any opcode or operand: OpPhi, NonUniform, Fma, 42
body          instructions in functions, apart from labels, lines and the functions' frames
load.CLASS    OpLoad by its pointer's storage class; likewise store.CLASS
memory        loads and stores of buffers and workgroup memory
loop.NAME     an opcode or one of the three above, in loops only
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

NOT_WORK = {"OpFunction", "OpFunctionParameter", "OpFunctionEnd", "OpLabel", "OpLine", "OpNoLine"}
POINTER_TYPES = {"OpTypePointer", "OpTypeUntypedPointerKHR"}
BRANCHES = {"OpBranch", "OpBranchConditional", "OpSwitch"}
BUFFERS_AND_WORKGROUP = {"PhysicalStorageBuffer", "StorageBuffer", "Uniform", "Workgroup"}


class Instruction(NamedTuple):
    result: str  # empty if there is none
    opcode: str
    operands: list[str]  # the result's type first


@dataclass
class Block:
    names: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    loop_merge: str = ""


def parse(assembly: str) -> list[Instruction]:
    # A string may hold spaces and line breaks, so each becomes one word first.
    plain = re.sub(r'"(\\.|[^"\\])*"', "STRING", assembly, flags=re.DOTALL)
    # Older disassemblers give the storage classes of ray tracing their first names.
    plain = re.sub(r"(RayPayload|CallableData|HitAttribute|ShaderRecordBuffer)NV\b", r"\1KHR", plain)
    lines = re.findall(r"^ *(?:(%\w+) = )?(Op\w+)([^;\n]*)", plain, flags=re.MULTILINE)
    return [Instruction(result, opcode, operands.split()) for result, opcode, operands in lines]


def pointer_classes(module: list[Instruction]) -> dict[str, str]:
    """The storage class of each id that is a pointer."""
    types = {result: operands[0] for result, opcode, operands in module if opcode in POINTER_TYPES}
    return {result: types[operands[0]] for result, _, operands in module if operands and operands[0] in types}


def derived_names(instruction: Instruction, classes: dict[str, str]) -> list[str]:
    """What an instruction in a function counts as, besides its own words."""
    match instruction:
        case Instruction(_, "OpLoad", [_, pointer, *_]) | Instruction(_, "OpStore", [pointer, *_]):
            storage = classes.get(pointer, "unknown")
            access = f"{instruction.opcode.removeprefix('Op').lower()}.{storage}"
            return ["body", access, "memory"] if storage in BUFFERS_AND_WORKGROUP else ["body", access]
        case _:
            return ["body"]


def labels_in_loops(blocks: dict[str, Block]) -> set[str]:
    """The blocks that some loop's header reaches without passing that loop's merge block."""
    inside: set[str] = set()
    for header, merge in ((label, block.loop_merge) for label, block in blocks.items() if block.loop_merge):
        reached: set[str] = set()
        frontier = {header}
        while frontier:
            reached |= frontier
            targets = {target for label in frontier for target in blocks[label].targets}
            frontier = (targets & blocks.keys()) - reached - {merge}
        inside |= reached
    return inside


def census(assembly: str) -> Counter[str]:
    module = parse(assembly)
    classes = pointer_classes(module)
    counts: Counter[str] = Counter()
    blocks: dict[str, Block] = {}
    block = None
    for instruction in module:
        result, opcode, operands = instruction
        counts.update([opcode, *"|".join(operands).split("|")])
        if opcode == "OpLabel":
            block = blocks[result] = Block()
        elif opcode == "OpFunctionEnd":
            block = None
        if block is None or opcode in NOT_WORK:
            continue
        derived = derived_names(instruction, classes)
        counts.update(derived)
        block.names += [opcode, *derived]
        if opcode == "OpLoopMerge":
            block.loop_merge = operands[0]
        elif opcode in BRANCHES:
            block.targets = operands
    counts.update(f"loop.{name}" for label in labels_in_loops(blocks) for name in blocks[label].names)
    return counts
