"""A student's pages in a class, and the staff's controls over work in progress."""
