"""A command from what a form sends back."""

from typing import Any

from starlette.datastructures import FormData, UploadFile

from stockpot.core import limits
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.fields import Param, Upload, check_file_size, params
from stockpot.core.lists import Whole


def texts(form: FormData, name: str) -> list[str]:
    """What was typed under a name. An input called `skills=force` gives `force=4d6`."""
    return [
        f"{key.partition('=')[2]}={value.strip()}" if "=" in key else value.strip()
        for key, value in form.multi_items()
        if key.partition("=")[0] == name and isinstance(value, str) and value.strip()
    ]


def _pairs(form: FormData, name: str) -> list[str]:
    """Rows of two inputs, as `left=right`. A row with either one blank is not finished."""
    rows = zip(form.getlist(f"left:{name}"), form.getlist(f"right:{name}"), strict=False)
    return [f"{left}={right}" for left, right in rows if left and right]


def text(form: FormData, name: str) -> str:
    return next(reversed(texts(form, name)), "")


def upload(form: FormData, name: str) -> Upload | None:
    """The file chosen under a name, or else the text pasted beside it."""
    file, pasted = form.get(name), form.get(f"paste:{name}")
    cells = pasted if isinstance(pasted, str) and pasted.strip() else None
    if isinstance(file, UploadFile) and file.filename:
        if cells:
            raise Refusal("Choose a file or paste its contents, not both.")
        called, data = file.filename, file.file.read(limits.FILE_BYTES + 1)
    elif cells:
        called, data = "The pasted text", cells.encode()
    else:
        return None
    check_file_size("That file", len(data))
    return Upload(name="".join(filter(str.isprintable, called))[-limits.NAME :], data=data)


def _value(param: Param, form: FormData) -> Any:
    """None if it was left blank or unchanged, and an empty list if an editing form blanked it."""
    if param.type is Upload:
        if (file := upload(form, param.name)) or not param.required:
            return file
        raise Refusal("Choose a file, or paste its contents.")
    given = texts(form, param.name) + _pairs(form, param.name)
    was = texts(form, f"was:{param.name}")
    if any(key.startswith(f"{param.name}=") for key in form):
        return [pair for pair in given if pair not in was] or None
    if sorted(given) == sorted(was) and not (given and param.required):
        return None
    if param.many and param.type is int:
        # A phone's number pad has a point, and often no comma or space.
        return [faces.replace(".", " ") for faces in given]
    if text(form, "_negate") == param.name:
        # Nor has it a minus, so a button gives the sign.
        given = [f"-{amount}" for amount in given]
    return given if param.many or not given else given[-1]


def read(kind: type[Command], form: FormData) -> Command:
    """The command that a form stands for. An editing form gives only the fields that changed."""
    values: dict[str, Any] = {}
    clear, cleared = kind.field_for("clear"), []
    undone = {param.ask.undoes: param.name for param in params(kind)}
    for param in params(kind):
        value = _value(param, form)
        if param.name in undone and value is not None:
            was = texts(form, f"was:{param.name}")
            values[undone[param.name]] = [each for each in was if each not in value]
            if added := [each for each in value if each not in was]:
                values[param.name] = added
        elif value == [] and clear:
            cleared.append(param.name.replace("_", "-"))
        elif value or (value == [] and param.many):
            values[param.name] = value
    if clear and cleared:
        values[clear.name] = values.get(clear.name, []) + cleared
    command = kind.parse(values)
    lists = (p.name for p in params(kind) if p.many and p.type is str and p.name in values)
    return command.model_copy(
        update={name: list(map(Whole, getattr(command, name))) for name in lists}
    )
