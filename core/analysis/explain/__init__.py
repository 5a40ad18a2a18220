"""Why a model predicts what it does, what it relies on, where it can be trusted and how good it is."""
