"""The look of every figure, and the drawings that several lessons share."""
