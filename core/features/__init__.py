"""The numbers that describe an ion to a model."""
