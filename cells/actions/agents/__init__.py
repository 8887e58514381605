"""The actions for agents: their tokens, and the cards with which they ask."""
