"""The Predict page, and the dashboard's entry point."""

from core.ui.salt_input import salt_input
from core.ui.shell import plain_errors, start_page

units = start_page("Predict")
with plain_errors():
    salt = salt_input()
