"""Answer fields: read typed text, compare it with a key, give a mark."""
