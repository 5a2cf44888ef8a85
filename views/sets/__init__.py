"""The staff's pages for making and running sets."""
