"""Prints docs/commands.md from the commands' own help: `make docs`."""

from typer.main import get_command

from inkmatch.cli import app

TOP = """# Commands

This page is generated from the commands' help by `make docs`.

The exit status is 0 when done, 1 on failure or when some inputs were refused (the rest are kept), and 2 for wrong
usage. Results go to standard output; progress and messages go to standard error."""


def sections(command, name):
    if name != "inkmatch":
        arguments = [each.metavar or each.name.upper() for each in command.params if each.param_type_name == "argument"]
        yield f"## {' '.join([name, *arguments])}\n\n{command.help}"
        rows = [
            f"| `{each.opts[0]}{f' {each.metavar}' if each.metavar else ''}` | {each.help or ''} |"
            for each in command.params
            if each.param_type_name == "option"
        ]
        if rows:
            yield "\n".join(["| Option | Meaning |", "|---|---|", *rows])
    for word in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from sections(command.get_command(None, word), f"{name} {word}")


def page():
    return "\n\n".join([TOP, *sections(get_command(app), "inkmatch")]) + "\n"


if __name__ == "__main__":
    print(page(), end="")
