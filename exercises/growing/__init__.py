"""Kinds about growing a tree: impurity, splits and stopping."""
