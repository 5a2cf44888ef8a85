"""Kinds about what a leaf predicts."""
