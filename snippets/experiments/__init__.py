"""Experiments whose results several pages share, or a page and a widget or recorder."""
