"""Kinds about judging a tree on data."""
