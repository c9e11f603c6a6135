"""Draws the demo catalog's pictures from its sheet: `python -m tools.demo_pictures`."""
