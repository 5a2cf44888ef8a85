"""Kinds about reading a tree: its parts, its size and a point's walk."""
