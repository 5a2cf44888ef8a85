"""Times as a class reads them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Blueprint

blueprint = Blueprint("times", __name__)


@blueprint.app_template_filter()
def when(moment: datetime, time_zone: str) -> str:
    local = moment.astimezone(ZoneInfo(time_zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
