"""Goals, promises, decisions and cards, and the pulse that brings them up."""
