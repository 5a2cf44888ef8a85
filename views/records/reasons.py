"""The reason that goes with every correction."""

from flask_wtf import FlaskForm

from views.accounts.forms import line_field


class ReasonForm(FlaskForm):  # type: ignore[misc]
    reason = line_field("Reason", "Give a reason. It goes in the class's log.")
