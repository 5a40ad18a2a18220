"""Regressors that factorise over cation and anion."""
