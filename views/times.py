"""Gives templates the `when` filter."""

from flask import Blueprint

from classroom.times import when

blueprint = Blueprint("times", __name__)
blueprint.add_app_template_filter(when)
