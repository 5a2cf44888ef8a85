"""Trees, planes and plots as SVG, each with a text equivalent."""
