"""`cellbot bench`: puts the operator's own questions to their own models, and reports the scores."""
