"""The targets' log-probabilities on a CPU, from a slice of the vocabulary at a time.

The output layer takes most of a small model's time, much of it in writing logits to memory and
reading them back. A tile of logits that fits the processor's cache is never written out.
"""

import torch
from torch import Tensor

TILE, MOST_POSITIONS = 2**19, 1024  # logits in a tile, and its rows


@torch.no_grad()
def logprobs_in_tiles(hidden: Tensor, weight: Tensor, targets: Tensor) -> Tensor:
    """Each row's entry of `log_softmax(hidden @ weight.T)` at its target, in float64."""
    blocks = zip(hidden.split(MOST_POSITIONS), targets.split(MOST_POSITIONS), strict=True)
    return torch.cat([_of_block(states, weight, ids) for states, ids in blocks])


def _of_block(hidden: Tensor, weight: Tensor, targets: Tensor) -> Tensor:
    width = TILE // max(1, len(hidden))
    logits, logprobs = [], []
    for index, part in enumerate(weight.split(width)):
        tile = torch.nn.functional.linear(hidden, part)
        # The target's column, in the tile that has it. In the other tiles any column will do.
        column = (targets[:, None] - index * width).clamp(0, len(part) - 1)
        logits.append(tile.gather(1, column))
        logprobs.append(tile.log_softmax(dim=1).gather(1, column))
    picked = torch.cat(logits, dim=1).double()
    normalizers = picked - torch.cat(logprobs, dim=1)  # each tile's log-sum-exp
    return picked.gather(1, targets[:, None] // width)[:, 0] - normalizers.logsumexp(dim=1)
