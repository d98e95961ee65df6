"""The exercises, the homework and the lectures, each with the values that it shows."""
