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
    # Every tile is written to the same memory. New memory for each would fragment the heap.
    scratch = weight.new_empty(2, TILE)
    blocks = zip(*(torch.split(rows, MOST_POSITIONS) for rows in (hidden, targets)), strict=True)
    return torch.cat([_of_block(states, ids, weight, scratch) for states, ids in blocks])


def _of_block(hidden: Tensor, targets: Tensor, weight: Tensor, scratch: Tensor) -> Tensor:
    rows = len(hidden)
    width = TILE // max(1, rows)
    parts = torch.split(weight, width)
    picked = weight.new_empty(2, len(parts), rows)
    for index, part in enumerate(parts):
        logits, logprobs = scratch[:, : rows * len(part)].view(2, rows, len(part))
        torch.mm(hidden, part.T, out=logits)
        torch.log_softmax(logits, dim=1, out=logprobs)
        # The target's column, in the tile that has it. In the other tiles any column will do.
        column = (targets[:, None] - index * width).clamp(0, len(part) - 1)
        picked[0, index] = logits.gather(1, column)[:, 0]
        picked[1, index] = logprobs.gather(1, column)[:, 0]
    logits, logprobs = picked.double()
    normalizers = logits - logprobs  # each tile's log-sum-exp
    return torch.gather(logits, 0, targets[None] // width)[0] - torch.logsumexp(normalizers, dim=0)
