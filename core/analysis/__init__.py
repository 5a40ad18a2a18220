"""Questions put to models: predict, screen, trends, evaluate, explain."""
