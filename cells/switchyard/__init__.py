"""Advises which skill fits a task."""
