"""The errors that reach a user as one sentence."""


class CodegendbError(Exception):
    """The job could not be done, and nothing changed. The commands print the message and exit with status 2."""


class MissingExtra(CodegendbError):
    def __init__(self, job: str, extra: str) -> None:
        super().__init__(f'{job} needs the {extra} extra: run pip install ".[{extra}]" in a checkout of codegendb')
