"""What a seat is offered by its definitions, and the odds of it."""
