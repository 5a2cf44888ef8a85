"""Signing in, accounts, and the links that lead to one."""
