"""A date and time typed on the class's clock. Where the clocks change, it asks rather than guesses."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from markupsafe import Markup
from wtforms import DateTimeLocalField
from wtforms.validators import StopValidation

YEARS = range(2000, 2200)
_READING = Markup('<label class="check"><input type="radio" name="{}" value="{}"{}><span>{}</span></label>')


class LocalTimeField(DateTimeLocalField):
    """Its form has a `time_zone`, such as "Europe/Paris". `data` is in UTC, or `None` if left empty."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._form = kwargs["_form"]
        self._typed: datetime | None = None
        self._fold = ""

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        self._fold = formdata.get(f"{self.name}-fold", "") if formdata else ""
        super().process(formdata, *args, **kwargs)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if not "".join(valuelist).strip():
            return
        try:
            super().process_formdata([text.strip() for text in valuelist])
        except ValueError:
            raise ValueError("Give a date and a time, such as 2027-03-15 23:59.") from None
        typed, self.data = self.data, None
        if typed is None or typed.year not in YEARS:
            raise ValueError(f"Give a year from {YEARS[0]} to {YEARS[-1]}.")
        self._typed = typed.replace(tzinfo=self._zone())
        first, second = _readings(self._typed)
        if first > second:
            raise ValueError(
                f"There is no {typed:%H:%M} on that day in {self._form.time_zone}: "
                "the clocks go forward. Choose another time."
            )
        if first < second and self._fold not in ("0", "1"):
            raise ValueError(
                f"{typed:%H:%M} comes twice on that day in {self._form.time_zone}: "
                "the clocks go back. Choose which you mean."
            )
        self.data = second if self._fold == "1" else first

    def pre_validate(self, form: Any) -> None:
        if self.process_errors:
            raise StopValidation

    def __call__(self, **kwargs: Any) -> Markup:
        shown = self.data.astimezone(self._zone()) if self.data else self._typed
        text = " ".join(self.raw_data) if self.raw_data else f"{shown:%Y-%m-%dT%H:%M}" if shown else ""
        control = super().__call__(value=text, **kwargs)
        if shown is None or _readings(shown)[0] >= _readings(shown)[1]:
            return control
        return control + Markup().join(
            _READING.format(
                f"{self.name}-fold",
                fold,
                " checked" if self.data and shown.fold == fold else "",
                f"The {which} {shown.replace(fold=fold):%H:%M (%Z)}",
            )
            for fold, which in enumerate(("first", "second"))
        )

    def _zone(self) -> ZoneInfo:
        return ZoneInfo(self._form.time_zone)


def _readings(local: datetime) -> tuple[datetime, datetime]:
    """In order if the time comes twice, reversed if the clocks skip it, and otherwise equal."""
    return local.replace(fold=0).astimezone(UTC), local.replace(fold=1).astimezone(UTC)
