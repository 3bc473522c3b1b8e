#!/usr/bin/env python3
"""Writes src/ir/generated from Khronos's JSON grammars: generate_grammar.py INCLUDE/spirv/unified1"""

import argparse
import json
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

OUTPUT = Path(__file__).resolve().parent.parent / "src/ir/generated"
# What the IR has and SPIR-V has not; ir/node.h describes each.
OWN_OPCODES = [
    "Alias", "Literal", "Words", "Parameter", "If", "Else", "Case", "Loop", "Scope", "End", "Jump",
    "DebugDeclare", "DebugValue", "NonSemantic",
]  # fmt: skip
VALUE_ENUMS = [
    "BuiltIn", "Capability", "Decoration", "Dim", "ExecutionMode", "ExecutionModel", "GroupOperation",
    "ImageFormat", "Scope", "StorageClass",
]  # fmt: skip
MASKS = ["FunctionControl", "ImageOperands", "LoopControl", "MemoryAccess", "MemorySemantics", "SelectionControl"]
PAIRS = {"PairLiteralIntegerIdRef": "li", "PairIdRefLiteralInteger": "il", "PairIdRefIdRef": "ii"}
RESULT_KINDS = ("IdResultType", "IdResult")


def operand_letters(kind: Json) -> str:
    """One operand in the notation of OpGrammar::operands."""
    if kind["kind"] == "MemoryAccess":
        return "m"
    if kind["kind"] in PAIRS:
        return PAIRS[kind["kind"]]
    if kind["kind"] == "LiteralString":
        return "s"
    if kind["category"] == "Id":
        return "i"
    parameters = [p["kind"] for e in kind.get("enumerants", []) for p in e.get("parameters", [])]
    if not parameters:
        return "l"
    return "l*i" if all(name.startswith("Id") for name in parameters) else "l*l"


def operand_pattern(instruction: Json, kinds: dict[str, Json]) -> tuple[str, int]:
    """The operands after the result, and how many of them are required."""
    pattern, required = "", 0
    for operand in instruction.get("operands", []):
        if operand["kind"] not in RESULT_KINDS and "*" not in pattern:
            pattern += "*" * (operand.get("quantifier") == "*") + operand_letters(kinds[operand["kind"]])
            required += "quantifier" not in operand
    if re.fullmatch(r"Op(ExecutionMode|(Member)?Decorate)Id(EXT)?", instruction["opname"]):
        pattern = pattern.removesuffix("l") + "i"
    return pattern, required


def identifier(name: str) -> str:
    return f"_{name}" if name[0].isdigit() else name


def listing(items: Iterable[str]) -> str:
    """Comma-separated items, filled to the line's width without breaking any."""
    text = " ".join(item.replace(" ", "\0") + "," for item in items)
    lines = textwrap.wrap(text, 118, break_long_words=False, break_on_hyphens=False)
    return "".join(f"  {line}\n" for line in lines).replace("\0", " ")


def enumerators(kind: Json) -> str:
    return listing(f"{identifier(e['enumerant'])} = {e['value']}" for e in kind["enumerants"])


def category(instruction: Json) -> str:
    return re.sub(r"\W", "_", instruction["class"].lower()).strip("_")


def declarations(core: Json, glsl: Json, debug: Json) -> str:
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    opcodes = [i["opname"][2:] for i in core["instructions"]] + [f"Glsl{i['opname']}" for i in glsl["instructions"]]
    text = "#pragma once\n\n#include <cstdint>\n\nnamespace hone {\n\n"
    text += "// Dense: hone's own opcodes, SPIR-V's, then those of GLSL.std.450.\n"
    text += f"enum class Op : uint16_t {{\n{listing(OWN_OPCODES + opcodes)}}};\n"
    text += f"inline constexpr uint32_t op_count = {len(OWN_OPCODES + opcodes)};\n\n"
    categories = ["own", "glsl", *sorted({category(i) for i in core["instructions"]})]
    text += f"enum class OpCategory : uint8_t {{\n{listing(categories)}}};\n\n"
    for name in VALUE_ENUMS:
        text += f"enum class {name} : uint32_t {{\n{enumerators(kinds[name])}}};\n\n"
    for name in MASKS:
        text += f"struct {name} {{ enum : uint32_t {{\n{enumerators(kinds[name])}}}; }};\n\n"
    numbers = listing(f"{i['opname'].removeprefix('Debug')} = {i['opcode']}" for i in debug["instructions"])
    text += f"// NonSemantic.Shader.DebugInfo.100\nenum class DebugOp : uint32_t {{\n{numbers}}};\n\n"
    return text + "}  // namespace hone\n"


def opcode_rows(core: Json, glsl: Json) -> str:
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    rows = [f'{{"{name}", "", 0, 0, false, false, OpCategory::own}},' for name in OWN_OPCODES]
    for i in core["instructions"]:
        pattern, required = operand_pattern(i, kinds)
        present = [operand["kind"] for operand in i.get("operands", [])]
        results = ", ".join(str(kind in present).lower() for kind in RESULT_KINDS)
        name = i["opname"][2:]
        rows.append(f'{{"{name}", "{pattern}", {i["opcode"]}, {required}, {results}, OpCategory::{category(i)}}},')
    for i in glsl["instructions"]:
        count = len(i["operands"])
        rows.append(f'{{"{i["opname"]}", "{"i" * count}", {i["opcode"]}, {count}, true, true, OpCategory::glsl}},')
    return "\n".join(rows) + "\n"


def name_rows(kind: Json) -> str:
    by_value = sorted(kind["enumerants"], key=lambda e: e["value"])
    return listing(f'{{{e["value"]}, "{e["enumerant"]}"}}' for e in by_value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    core, glsl, debug = (
        json.loads((folder / f"{name}.grammar.json").read_text())
        for name in ("spirv.core", "extinst.glsl.std.450", "extinst.nonsemantic.shader.debuginfo.100")
    )
    version = f"{core['major_version']}.{core['minor_version']} revision {core['revision']}"
    banner = f"// Written by scripts/generate_grammar.py from the grammar of SPIR-V {version} in SPIRV-Headers.\n"
    banner += "".join(f"// {line}\n" for line in core["copyright"][:2]) + "// clang-format off\n"
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    files = {
        "enums.h": declarations(core, glsl, debug),
        "opcodes.inc": opcode_rows(core, glsl),
        "capabilities.inc": name_rows(kinds["Capability"]),
        "storage_classes.inc": name_rows(kinds["StorageClass"]),
    }
    OUTPUT.mkdir(exist_ok=True)
    for name, text in files.items():
        (OUTPUT / name).write_text(banner + text)


if __name__ == "__main__":
    main()
