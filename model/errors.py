"""The errors that reach a user as one sentence."""

from collections.abc import Sequence


class CodegendbError(Exception):
    """The job could not be done, and nothing changed. The commands print the message and exit with status 2."""

    choices: Sequence[str] = ()  # what the user may have meant, to list under the message


class MissingExtra(CodegendbError):
    def __init__(self, job: str, extra: str, package: str) -> None:
        super().__init__(f"{job} needs {package}: install it beside codegendb, or install codegendb's {extra} extra")
