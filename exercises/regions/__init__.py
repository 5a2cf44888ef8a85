"""Kinds about the regions that a tree cuts the plane into."""
