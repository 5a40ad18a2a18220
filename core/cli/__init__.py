"""The ilscreen command, one module a subcommand."""
