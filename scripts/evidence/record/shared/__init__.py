"""What the recorders share. These modules make no recording of their own."""
