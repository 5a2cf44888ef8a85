"""The figures and values of each topic's lesson. Its words are in `templates/lessons/`."""
