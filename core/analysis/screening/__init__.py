"""From a grid of cations and anions to a ranked list of candidates."""
