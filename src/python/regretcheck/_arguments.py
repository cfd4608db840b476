"""The library's errors name the command's options. Here they name the function's arguments."""
import functools
import re
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from . import _core

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTION = re.compile(r"(?<!\S)--(?:(param|set) (\w+)|([a-z]+(?:-[a-z]+)*))")


def _argument(option: re.Match[str]) -> str:
    if option[3]:
        return option[3].replace("-", "_")
    return f'{"params" if option[1] == "param" else "settings"}["{option[2]}"]'


def named_as_arguments(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @functools.wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **keywords)
        except _core.InputError as error:
            if error.args and isinstance(error.args[0], str):
                # Later lines quote what was typed.
                first, *quoted = error.args[0].split("\n")
                error.args = ("\n".join([_OPTION.sub(_argument, first), *quoted]), *error.args[1:])
            raise

    return call
