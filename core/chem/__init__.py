"""Ions and salts: identity, families, homologues and drawings."""
