"""Just enough of SPARQL's lexical rules to tell code from strings, IRIs and comments."""

import re

_NOT_CODE = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"""'''
    r"""|'''(?:[^'\\]|\\.|'(?!''))*+'''"""
    r'''|"(?:[^"\\\r\n]|\\.)*+"'''
    r"""|'(?:[^'\\\r\n]|\\.)*+'"""
    r"""|<[^<>"{}|^`$\x00-\x20]*+>"""
    r"|#[^\r\n]*|\\.",
    re.DOTALL,
)


def code_of(sparql: str) -> str:
    """The text with all but its code blanked out, so that positions stay the same.

    >>> code_of('?s <urn:p> "a # b" . # why')
    '?s                 .      '
    """
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), sparql)
