"""What each of the tagger's actions asks for, a module for each feature. `wishes.intents` finds them."""
