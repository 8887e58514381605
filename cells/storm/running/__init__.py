"""The method and its model calls: seats, reports, then the judge, under a lease."""
