"""The columns that hide an ingredient, in the pantry or in the catalogue."""

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Fix, Opt
from stockpot.sheets.cells import RowCells, up_to, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.records import Batch, Record

_difficulty = up_to(limits.SMALL)


def _hidden(cell: str) -> int | bool:
    """Yes, no or a difficulty. 1 and 0 are yes and no, since a tick box is saved as those."""
    try:
        return yes_no(cell)
    except Refusal:
        if cell.isalpha():
            raise Refusal("Write the difficulty of assessing it, such as 14, or no.") from None
        return _difficulty(cell)


def read_secret(batch: Batch, record: Record, held: int | None) -> int | None:
    """The difficulty that a row leaves its ingredient with."""
    hidden, difficulty = map(record.values.get, ("hidden", "difficulty"))
    if hidden is True:
        if difficulty is None and held is None:
            raise Refusal(
                "It is hidden, but how hard is it to assess? Write that under Hidden, such as 14.",
                Fix("Or give one for all with ", Opt("fill"), " Difficulty=14."),
            )
        return held if difficulty is None else difficulty
    if hidden is None and difficulty is not None:
        batch.remark(record, "Hidden is not yes, so Difficulty was not used.")
    return held if hidden is None else None if hidden is False else hidden


def secret_cells(secret: int | None) -> RowCells:
    return {"hidden": True, "difficulty": secret} if secret in (0, 1) else {"hidden": secret}


HIDING = (
    Column("hidden", "Hidden", "Secret, Hidden Difficulty", _hidden, optional=True),
    Column("difficulty", "Difficulty", "Hidden Difficulty, DC", _difficulty, optional=True),
)
