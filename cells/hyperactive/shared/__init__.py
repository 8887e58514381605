"""What two people owe each other: requests, promises that were told, and waits."""
