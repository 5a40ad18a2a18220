"""The parts of the Screen page."""
