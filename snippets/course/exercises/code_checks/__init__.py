"""The checks of the Python exercises. The exercises page carries the source of each."""
