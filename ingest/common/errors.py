"""The ways in which reading a file can give up."""


class ReadError(Exception):
    """The rest of the file cannot be read. What was reported before it is kept."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class NotOurs(ReadError):
    """The file looks like one of ours and is not; its status is `skipped`."""


class NoCode(NotOurs):
    """The file is skipped and is known to hold no code, so no rule breaks on it."""


class ToolFailure(ReadError):
    """The fault may be this machine's (a tool is missing or crashed), so the file is read afresh next time."""
