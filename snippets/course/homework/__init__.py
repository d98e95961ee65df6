"""The homework: one source for both notebooks, and the checks that students get with it."""
