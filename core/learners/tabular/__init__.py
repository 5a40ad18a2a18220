"""Learners and selectors for any table of numbers, for the studies and for a user's own models."""
