"""Benchmarks. Each module with a `main` is one; all load stays on 127.0.0.1 and ends by itself."""
