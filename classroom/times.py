"""Times as a class reads them."""

from datetime import datetime
from zoneinfo import ZoneInfo


def when(moment: datetime, time_zone: str) -> str:
    local = moment.astimezone(ZoneInfo(time_zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
