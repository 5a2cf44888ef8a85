"""Typed answers out of a posted form."""

from flask import request

from exercises.contract import Prompt, Texts
from exercises.exercise import Reading


def typed_texts(prompt: Prompt) -> dict[str, str]:
    """Each field's text as typed. Ticked boxes share a name, and read as a list."""
    posted = {field.name: request.form.getlist(field.name) for field in prompt.fields}
    return {name: ", ".join(values) if any(values) else "" for name, values in posted.items()}


def problems_to_mend(prompt: Prompt, reading: Reading) -> Texts:
    """Why an answer cannot be graded yet. Parts may be left empty, but not all of them."""
    if reading.answers or reading.problems:
        return reading.problems
    return {prompt.fields[0].name: "Give an answer first."}


def how_read(prompt: Prompt, reading: Reading) -> dict[str, str]:
    answered = [field for field in prompt.fields if field.name in reading.answers]
    return {field.name: field.write(reading.answers[field.name]) for field in answered}
