"""Prints Baddie/Header.g.cs: the enums, structs and functions of baddie.h, in C#."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

HEADER = (Path(__file__).parents[2] / "crates/baddie-c/include/baddie.h").read_text("utf-8")
COMMENT = r"((?:^ *//.*\n)+)"

NUMBERS = {
    "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong", "int32_t": "int",
    "float": "float", "double": "double", "size_t": "nuint", "char": "byte", "void": "void",
    "baddie_sim": "uint", "baddie_actor_id": "uint",
}  # fmt: skip
# A game fills these in, so they have the header's own layout and are passed with no copy.
WRITABLE = {"baddie_body", "baddie_intent", "baddie_play_step"}
ENUM_FIELDS = {"footing": "Footing", "facing": "Facing", "look": "Facing"}
# The header has -1 for none.
OPTIONAL_FIELDS = {"baddie_overrides": "float", "baddie_fighter": "int32_t"}
REWORDING = {
    "1 or 0.": "Whether it is.", "1 for a player and 0 for an enemy.": "Whether it is a player's.",
    "1 if": "Whether", "1 for": "True for", "0 for a dead": "False for a dead", "1 while": "True while",
    "is 1 while": "is true while", "With 0,": "If not,", "or -1": "or null", "is -1": "is null",
    "A baddie_footing": "What holds it up", "A baddie_facing to": "A way to",
    "A baddie_facing": "Where it looks", "baddie_error()": "the exception",
}  # fmt: skip


def pascal(name: str) -> str:
    name = re.sub("^baddie_", "", name.lower()).title().replace("_", "")
    # Unity has an `Event` of its own.
    return "SimEvent" if name == "Event" else name


def summary(comment: str, indent: int) -> str:
    text = " ".join(line.strip(" /") for line in comment.splitlines())
    for old in sorted(REWORDING, key=len, reverse=True):
        text = text.replace(old, REWORDING[old])
    text = re.sub(r"baddie_(\w+)\(\)|`(\w+)`", lambda it: f"<c>{pascal(it[1] or it[2])}</c>", escape(text))
    return f"{'    ' * indent}/// <summary>{text}</summary>"


def native_type(c_type: str) -> str:
    if c_type in NUMBERS:
        return NUMBERS[c_type]
    is_raw = f"typedef struct {c_type} " in HEADER and c_type not in WRITABLE
    return "Raw" + pascal(c_type).removeprefix("Sim") if is_raw else pascal(c_type)


@dataclass
class Field:
    """A field as it is laid out, and as users see it."""

    comment: str
    name: str
    laid_out: str
    public: str
    read: str = "{}"
    write: str = "value"


def field_of(struct: str, comment: str, c_type: str, star: str, name: str, pair: str) -> Field:
    c_type = c_type.removeprefix("struct ")
    if star:
        return Field(comment, name, "IntPtr", "string", "strings.Read({})")
    if pair:
        both = "Vector2" if c_type == "float" else "Cell"
        return Field(comment, name, both, both)
    if name in ENUM_FIELDS:
        return Field(comment, name, ENUM_FIELDS[name], ENUM_FIELDS[name])
    if c_type == "uint8_t":
        return Field(comment, name, "byte", "bool", "{} != 0", "value ? (byte)1 : (byte)0")
    if c_type == "char":
        return Field(comment, name, "byte", "char", "(char){}")
    same = native_type(c_type)
    if OPTIONAL_FIELDS.get(struct) == c_type:
        return Field(comment, name, same, f"{same}?", f"{{0}} < 0 ? ({same}?)null : {{0}}")
    return Field(comment, name, same, same)


def enums() -> Iterator[str]:
    pattern = COMMENT + r"enum (\w+)\n.*\n  : (\w+)\n.*\n \{\n([^}]*)\}"
    for comment, name, size, members in re.findall(pattern, HEADER, re.M):
        yield summary(comment, 1)
        yield f"    public enum {pascal(name)} : {NUMBERS[size]}\n    {{"
        for about, member, value in re.findall(COMMENT + r"  (\w+) = (\d+),", members, re.M):
            yield summary(about, 2)
            yield f"        {pascal(re.sub('^BADDIE_(EVENT_|FACING_|FOOTING_)?', '', member))} = {value},"
        yield "    }\n"


def writable(name: str, fields: list[Field]) -> Iterator[str]:
    yield f"    [StructLayout(LayoutKind.Sequential)]\n    public struct {pascal(name)}\n    {{"
    yield from (f"        private {it.laid_out} {it.name};" for it in fields)
    for it in fields:
        yield "\n" + summary(it.comment, 2)
        accessors = f"readonly get => {it.read.format(it.name)}; set => {it.name} = {it.write};"
        yield f"        public {it.public} {pascal(it.name)} {{ {accessors} }}"
    yield "    }\n"


def reported(name: str, fields: list[Field]) -> Iterator[str]:
    public = pascal(name)
    raw = native_type(name)
    yield f"    public readonly struct {public}\n    {{"
    yield f"        internal {public}(in {raw} raw, Strings strings)\n        {{"
    yield from (f"            {pascal(it.name)} = {it.read.format('raw.' + it.name)};" for it in fields)
    yield "        }"
    for it in fields:
        yield "\n" + summary(it.comment, 2)
        yield f"        public {it.public} {pascal(it.name)} {{ get; }}"
    yield "    }\n"
    yield f"    [StructLayout(LayoutKind.Sequential)]\n    internal struct {raw} : IRaw<{public}>\n    {{"
    yield from (f"        public {it.laid_out} {it.name};" for it in fields)
    yield f"\n        public {public} Read(Strings strings) => new {public}(this, strings);\n    }}\n"


def structs() -> Iterator[str]:
    for comment, name, body in re.findall(COMMENT + r"typedef struct (\w+) \{\n([^}]*)\}", HEADER, re.M):
        found = re.findall(COMMENT + r"  (.+) (\*?)(\w+)(\[2\])?;", body, re.M)
        fields = [field_of(name, *parts) for parts in found]
        yield summary(comment, 1)
        yield from (writable if name in WRITABLE else reported)(name, fields)


def parameter(text: str) -> str:
    c_type, star, name = re.findall(r"(\w+) (\*?)(\w+)$", text)[0]
    if c_type == "baddie_step_fn":
        return f"IntPtr {name}"
    if text.strip().startswith("const char"):
        return f"byte[]? {name}"
    return f"{native_type(c_type)}{star} {name}"


def functions() -> Iterator[str]:
    imported = (
        '        [DllImport("baddie_c", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]'
    )
    yield "    internal static unsafe class C\n    {"
    yield f"        public const uint Abi = {re.findall(r'#define BADDIE_ABI (.+)', HEADER)[0]};\n"
    yield f"{imported}\n        public static extern IntPtr baddie_error();"
    for name, parameters in re.findall(r"^baddie_status (\w+)\(([^)]*)\);", HEADER, re.M):
        listed = ", ".join(map(parameter, parameters.split(",")))
        yield f"\n{imported}\n        public static extern Status {name}({listed});"
    yield "    }"


print("// <auto-generated>Written by generate.py from baddie.h; do not edit.</auto-generated>")
print("#nullable enable\nusing System;\nusing System.Numerics;\nusing System.Runtime.InteropServices;\n")
print("namespace Baddie\n{", *enums(), *structs(), *functions(), "}", sep="\n")
