"""Results as neutral blocks, worded once for every interface."""

from stockpot.present.blocks import Block, Worded


def present(result: Worded) -> list[Block]:
    return list(result.blocks())
