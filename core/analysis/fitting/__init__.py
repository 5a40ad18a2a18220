"""Training on a user's table: its layout, a contest of learners, validations and the saved model."""
