class Refused(Exception):
    """Something that the rules do not allow. The message tells the person why, and what to do."""
