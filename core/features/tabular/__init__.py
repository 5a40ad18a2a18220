"""Descriptor sets of any structure, for the studies and for a user's own models."""
