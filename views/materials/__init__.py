"""A class's own data sets and trees."""
