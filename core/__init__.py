"""IL Screen: property prediction and screening for ionic liquids."""
