"""One question put to a panel of seats and models, then to a judge."""
