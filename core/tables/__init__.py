"""A user's own tables: reading them and writing results."""
