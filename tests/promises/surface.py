"""Today's public surface, as lines of text. `python -m tests.promises.surface` prints it."""

import inspect
from importlib import import_module

import typer

from bkb.cli.app import app
from bkb.server import api, libretranslate

MODULES = ["sstc", "sstc.neural", *(f"bkb.formats.{name}" for name in ("documents", "reading", "writing", "xml"))]

# Of these classes every member is public. Of the others, those that the manual names are.
WHOLE = ["Translator", "Bank", "Result", "NeuralTranslator", "BertClassifier"]
NAMED = {
    "Example": "pair number",
    "IntervalSet": "intervals span of __or__ __and__ __sub__ __le__ __contains__ __len__ __iter__",
    "Kind": "EXAMPLE CORRECTION TERM ENTRY",
    "SSTC": "text words root sentence nodes draw to_networkx to_dict",
    "SynchronousSSTC": "draw to_networkx to_dict",
}


def names():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            value = getattr(module, name)
            yield f"{module.__name__}.{name}{_parameters(value)}"
            members = [m for m in vars(value) if m[0] != "_"] if name in WHOLE else NAMED.get(name, "").split()
            for member in sorted(members):
                yield f"{module.__name__}.{name}.{member}{_parameters(getattr(value, member))}"


def commands(command=None, path="bkb"):
    command = command or typer.main.get_command(app)
    flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
    yield from [path, *(f"{path} {flag}" for flag in sorted(flags))]
    for name, inner in sorted(getattr(command, "commands", {}).items()):
        yield from commands(inner, f"{path} {name}")


def routes():
    own = [route for module in (libretranslate, api) for route in module.router.routes]
    return sorted(f"{method} {route.path}" for route in own for method in route.methods)


def surface():
    return [*names(), *commands(), *routes()]


def _parameters(value):
    """Their names, their order and their kinds, and their defaults. A number, such as the beam, may be tuned."""
    if not callable(value) or (inspect.isclass(value) and not inspect.isfunction(value.__init__)):
        return ""
    if inspect.isclass(value) and value.__init__.__module__ in ("enum", "typing"):
        return ""
    parameters = [
        each.replace(annotation=each.empty, default=each.default if _is_promised(each.default) else ...)
        for each in inspect.signature(value).parameters.values()
        if each.name != "self" and each.name[0] != "_"
    ]
    return str(inspect.Signature(parameters)).replace("=Ellipsis", "=…")


def _is_promised(default):
    return default is inspect.Parameter.empty or type(default) in (str, bool, type(None))


if __name__ == "__main__":
    print(*surface(), sep="\n")
