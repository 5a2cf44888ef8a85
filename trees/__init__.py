"""The reference engine: pure, immutable and exact."""
