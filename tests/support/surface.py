"""Everything that users' programs may rely on, a line each: names, signatures, flags and routes."""

import argparse
import ast
import dataclasses
import importlib
import inspect
import pkgutil

import tonga_balls as tb

PROTOCOLS = {"__call__", "__getitem__", "__setitem__", "__len__", "__iter__", "__contains__"}


def public_modules():
    found = pkgutil.walk_packages(tb.__path__, "tonga_balls.")
    names = [module.name for module in found if "._" not in module.name]
    return [tb, *map(importlib.import_module, sorted(names))]


def signature(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return "(...)"
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return str(inspect.Signature([parameter for parameter in bare if parameter.name != "self"]))


def members(kind):
    """Those that the package defines, not those of other libraries' base classes."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("tonga_balls")]
    names = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for name in sorted(names):
        member = getattr(kind, name, None)
        if name in PROTOCOLS:
            yield name
        elif not name.startswith("_"):
            yield name + (
                signature(member) if callable(member) and inspect.isroutine(member) else ""
            )


def names():
    for module in public_modules():
        for name in sorted(getattr(module, "__all__", [])):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            # A protocol's or a result's constructor is not part of the promise.
            yield path + (signature(value) if callable(value) and name not in UNBUILT else "")
            if isinstance(value, type):
                yield from (f"{path}.{member}" for member in members(value))


UNBUILT = {"Bot", "Game", "Move", "State", "TongaState", "BallsState", "Search", "Layout"}
UNBUILT |= {"Results", "MatchResults", "TournamentResults", "StudyResults", "Standing", "Samples"}
UNBUILT |= {"Analysis", "MoveValue", "Review", "ReviewedMove", "Puzzle", "Solution", "Step"}
UNBUILT |= {"Outcome", "Preview", "Interval", "Labels", "Hint", "Solutions"}


def flags(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from flags(command)
        elif action.dest != "help":
            yield from (f"{parser.prog} {flag}" for flag in action.option_strings or [action.dest])


def routes():
    from tonga_balls._apps.web.app import create_app

    api = create_app("127.0.0.1").routes[0]
    for route in api.routes:
        yield f"{min(route.methods)} {api.path}{route.path}"


def surface():
    # Late, so that `calls` does not import for the library what that imports late itself.
    from tonga_balls._apps.cli import build_parser

    return [*names(), *flags(build_parser()), *routes()]


def losses(before, after):
    """The lines of `before` that a program can no longer rely on."""
    now = dict(line.partition("(")[::2] for line in after)
    was = [line.partition("(") for line in before]
    return [
        name + bracket + rest
        for name, bracket, rest in was
        if name not in now or not (rest == now[name] or only_gained(rest, now[name]))
    ]


def only_gained(old, new):
    """Whether a signature has only gained arguments with defaults, where no call can notice."""
    try:
        (old_order, old_named), (new_order, new_named) = parameters(old), parameters(new)
    except SyntaxError:
        return False
    gained = new_named.keys() - old_named.keys()
    return (
        new_order[: len(old_order)] == old_order
        and old_named.items() <= new_named.items()
        and all(new_named[name] is not None for name in gained)
    )


def parameters(text):
    """The positional names in order, and every name with its default's text."""
    arguments = ast.parse(f"def f({text}: ...").body[0].args
    order = [argument.arg for argument in arguments.posonlyargs + arguments.args]
    named = dict.fromkeys(order) | dict(zip(order[::-1], arguments.defaults[::-1], strict=False))
    named |= {a.arg: d for a, d in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)}
    texts = {name: default and ast.dump(default) for name, default in named.items()}
    return order, texts | {"**": "any"} if arguments.kwarg else texts
