"""The shipped models' regressors, which factorise over cation and anion. `tabular` has the others."""
