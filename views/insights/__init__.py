"""What a class misunderstands, and the demo class that shows it."""
