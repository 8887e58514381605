"""Acts on a person's own words, with no chat model."""
