"""The `codegendb` command. Each command is the function of its name in the module of its name."""


def main() -> None:
    # Imported late because a spawned worker imports this module too, and needs none of it.
    from codegendb.cli.app import run

    run()
