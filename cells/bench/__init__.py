"""Measures ways of answering on questions whose answers are known."""
