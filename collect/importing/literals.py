"""Reading what Python prints for data and for objects. Nothing in it is ever run."""

import ast
import re
import warnings

MAX_CHARACTERS = 5_000_000
_OPAQUE = re.compile(r"<[\w.]+ object at 0x[0-9a-fA-F]+>")
_PRINTED_RESULT = re.compile(r"messages=(\[.*\]) stop_reason=.*")


def parse_repr(text: str) -> object:
    """An object becomes a mapping of its fields, with its class as `type`. None if it is no repr.

    >>> parse_repr("[TextMessage(source='a', content='Hi')]")
    [{'type': 'TextMessage', 'source': 'a', 'content': 'Hi'}]
    """
    if len(text) > MAX_CHARACTERS:
        return None
    # A repr has no line break inside a string, so any there came from wrapping it by hand.
    flat = _OPAQUE.sub("None", re.sub(r"[\r\n]", "", text)).strip()
    flat = fields[1] if (fields := _PRINTED_RESULT.fullmatch(flat)) else flat
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(flat, mode="eval").body
        return _value(tree) if isinstance(tree, ast.List | ast.Dict | ast.Call) else None
    except (SyntaxError, ValueError, MemoryError):
        return None


def _value(node: ast.expr | None) -> object:
    match node:
        case ast.Constant(value=str() | int() | float() as value):
            return value
        case ast.UnaryOp():
            return ast.literal_eval(node)
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            return [_value(part) for part in parts]
        case ast.Dict(keys=keys, values=values):
            return {str(_value(k)): _value(v) for k, v in zip(keys, values, strict=True)}
        case ast.Call(func=ast.Name(id=name), keywords=fields):
            return {"type": name} | {str(field.arg): _value(field.value) for field in fields}
    return None
