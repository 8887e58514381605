"""How much rides on a card, judged by its words."""
