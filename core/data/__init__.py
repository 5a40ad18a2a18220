"""The public measurements: sources, download and cleaning."""
