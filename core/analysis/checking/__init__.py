"""A user's measurements held against the predictions."""
