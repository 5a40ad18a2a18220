"""Salts as chemists type them, and labels that read back."""
