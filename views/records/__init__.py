"""The gradebook, corrections, exports and privacy."""
