"""Parts of addresses."""

from werkzeug.routing import IntegerConverter


class RowId(IntegerConverter):
    """`<int:...>` matches only what fits an id column, so a longer number is a 404."""

    regex = r"[0-9]{1,9}"
