"""The parser's tables, read through the C preprocessor."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[3]


class Opcode(NamedTuple):
    spelling: str
    operands: str
    traits: str
    summary: str


class Syntax(NamedTuple):
    opcode: Opcode
    pattern: str
    operands: str
    capability: int


def rows(table: str, macro: str, parameters: str, columns: str) -> list[list[str]]:
    """Each row's `columns`, an expression of the macro's parameters that gives C strings."""
    source = f'#define {macro}({parameters}) [{columns}],\n#include "ptx/{table}"\n'
    command = ["cc", "-E", "-P", f"-I{ROOT}/src", "-"]
    text = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    found: list[list[str]] = json.loads("[" + re.sub(r'(?<=[^,\[ ])"\s+"|(?<= )" +"(?=[^,\]])', "", text) + "[]]")
    return found[:-1]


def opcodes() -> dict[str, Opcode]:
    table = rows("opcodes.def", "SW_OP", "id,e,name,letters,t,g,traits,summary", "#id,name,letters,#traits,summary")
    return {row[0]: Opcode(*row[1:]) for row in table}


def syntaxes() -> list[Syntax]:
    known = opcodes()
    table = rows("syntax.def", "SW_SYNTAX", "id,pattern,letters,capability", "#id,pattern,letters,#capability")
    return [Syntax(known[row[0]], row[1], row[2] or known[row[0]].operands, int(row[3])) for row in table]


def type_bits() -> dict[str, int]:
    return {row[0]: int(row[1]) for row in rows("types.def", "SW_TYPE", "id,name,bits,k,e", "name,#bits")}
