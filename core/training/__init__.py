"""Rebuilds what ships in trained_models/ and assets/."""
