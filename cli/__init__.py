"""The `leafwalk` command."""
