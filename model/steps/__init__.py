"""What follows the search. A new step is a `Step`, and an entry in `model.trained.STEPS`."""
