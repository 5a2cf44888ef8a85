"""The pages on which staff look after the people in a class."""
