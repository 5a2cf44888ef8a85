"""Kinds about pruning and forests."""
