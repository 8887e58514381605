"""Getting a panel's sources: files, links and web search."""
