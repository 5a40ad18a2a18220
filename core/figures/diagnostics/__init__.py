"""The diagnostic plots of any model. Each function gives a `Plot`."""
