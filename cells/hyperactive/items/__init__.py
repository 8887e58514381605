"""Filing, finding and changing one item, and the log of those changes."""
