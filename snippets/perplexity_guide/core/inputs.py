"""Turn what callers pass into checked arrays, so that the arithmetic elsewhere stays short."""

import math
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

LOGPROB_ROUNDING = 1e-6  # float32 can put the log of a certain token this far above zero
SUM_ROUNDING = 1e-4  # and a sum over a large vocabulary this far from one
HALF_SUM_ROUNDING = 1e-2  # in 16 bits, each probability has only two or three correct digits


def is_tensor(values: object) -> bool:
    """Recognize a torch tensor without importing torch."""
    return hasattr(values, "detach")


def floats(values: Any, name: str, if_masked: float = math.nan) -> Floats:
    """Convert a number, sequence, iterator, array or tensor to float64.

    Each masked entry of a NumPy masked array becomes `if_masked`.
    """
    array, masked = floats_and_mask(values, name)
    return np.where(masked, if_masked, array) if masked.any() else array


def floats_and_mask(values: Any, name: str) -> tuple[Floats, Mask]:
    """The values in float64, and which of them are masked entries of NumPy masked arrays."""
    try:
        return _convert(values)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be numbers, in rows of equal length: {error}") from None


def _convert(values: Any) -> tuple[Floats, Mask]:
    if isinstance(values, np.ma.MaskedArray):
        return np.asarray(values.data, np.float64), np.ma.getmaskarray(values)
    if is_tensor(values):
        values = values.detach().cpu().double().numpy()
    elif isinstance(values, Iterator | deque):
        values = list(values)
    if isinstance(values, list | tuple) and not set(map(type, values)) <= {int, float, bool}:
        # NumPy would drop the masks of masked rows, and cannot convert every tensor.
        arrays, masks = zip(*map(_convert, values), strict=True)
        return np.array(arrays), np.array(masks)
    array = np.asarray(values, np.float64)
    return array, np.zeros(array.shape, dtype=bool)


def number(value: Any, name: str) -> float:
    """Convert a NumPy scalar, or an array or tensor of one element, to a Python number."""
    if type(value) in (int, float):
        return value  # type: ignore[no-any-return]
    array = floats(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, not an array of shape {array.shape}")
    return float(array.item())


def require(holds: Any, values: Floats, rule: str) -> None:
    """Raise with the rule and the first value that breaks it."""
    if not np.all(holds):
        raise ValueError(f"{rule}, but one is {values[~holds][0]:.10g}".replace(" nan", " NaN"))


def mask_for(mask: Any, shape: tuple[int, ...]) -> Mask:
    """Say which positions are scored: all of them when there is no mask."""
    if mask is None:
        return np.ones(shape, dtype=bool)
    flags = floats(mask, "the mask", if_masked=0)
    if flags.shape != shape:
        raise ValueError(f"the mask has shape {flags.shape}, but the targets have shape {shape}")
    require((flags == 0) | (flags == 1), flags, "mask entries must be true or false (1 or 0)")
    return flags.astype(bool)


def scored(values: Any, mask: Any, name: str) -> Floats:
    """Keep the values that the mask marks as scored, and no masked entry, in one flat array."""
    array, masked = floats_and_mask(values, name)
    return array[mask_for(mask, array.shape) & ~masked]


def probabilities(probs: Floats) -> Floats:
    require((probs >= 0) & (probs <= 1), probs, "probabilities must lie between 0 and 1")
    return probs


def log_probabilities(logs: Floats) -> Floats:
    rule = "log-probabilities must be 0 or less (probabilities, losses and logits are not)"
    require(logs <= LOGPROB_ROUNDING, logs, rule)
    return np.minimum(logs, 0)


def distribution(values: Any) -> Floats:
    """One row of probabilities, rescaled to remove the rounding error in its sum."""
    values = list(values) if isinstance(values, Iterator) else values
    probs = probabilities(floats(values, "probabilities", if_masked=0))
    if probs.ndim != 1:
        raise ValueError(f"a distribution is one row of probabilities, not shape {probs.shape}")
    rounding = HALF_SUM_ROUNDING if _has_half_precision(values, probs) else SUM_ROUNDING
    if abs(probs.sum() - 1) > rounding:
        raise ValueError(f"a distribution must sum to 1, but this one sums to {probs.sum():.10g}")
    return probs / float(probs.sum())


def _has_half_precision(values: Any, probs: Floats) -> bool:
    """Whether the values are float16 or bfloat16, or a float32 copy of such values."""
    if isinstance(values, list | tuple) and values:
        values = values[0]
    dtype = str(getattr(values, "dtype", ""))
    if dtype.endswith("float32"):
        fractions, _ = np.frexp(probs)
        return bool(np.all(fractions * 2**11 % 1 == 0))  # float16 has 11 significant bits
    return dtype.endswith("float16")


def log_base(base: float) -> float:
    base = number(base, "the base")
    if not 1 < base < math.inf:
        raise ValueError(f"the base must be a finite number above 1, not {base}")
    return base
