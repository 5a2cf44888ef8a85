"""The exercise contract, the registry, and one file per kind in a folder per topic."""
