"""The base of every error that staygraph reports to its user."""


class StaygraphError(Exception):
    """Something the user can put right. The message is one line: the cause, then the remedy."""


class MissingExtraError(StaygraphError):
    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(f"{purpose} needs the {extra} extra: in the clone, run pip install '.[{extra}]'")
