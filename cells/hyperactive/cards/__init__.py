"""Questions that a tap answers, and their settling."""
