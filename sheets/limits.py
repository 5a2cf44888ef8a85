"""The most that is read. `docs/files.md` lists the same figures."""

from sheets.refusal import BadFile

MEGABYTE = 2**20
MAX_BYTES = 30 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_500_000
MAX_LINES = 2**20  # Empty rows included: the height of an Excel sheet.

MAX_UNPACKED_BYTES = 250 * MEGABYTE
WORKBOOK_MEMORY = 640 * MEGABYTE
WORKBOOK_SECONDS = 60

MAX_STUDENTS = 20_000
MAX_IDENTITY_LENGTH = 200

MAX_FEATURES = 200
MAX_CATEGORIES = 12
MAX_CLASSES = 30
MAX_LABEL_LENGTH = 80

ROOM_FOR_TITLES = 30
TOO_MANY_CELLS = f"The table spans more than {MAX_CELLS:,} cells. Delete the rows or columns you do not need."


def check_shape(height: int, width: int) -> None:
    if height > MAX_ROWS + ROOM_FOR_TITLES:
        raise BadFile(f"The table has more than {MAX_ROWS:,} rows. Keep a sample of them.")
    if width > MAX_COLUMNS:
        raise BadFile(f"The table has more than {MAX_COLUMNS:,} columns. Delete those you do not need.")
    if height * width > MAX_CELLS:
        raise BadFile(TOO_MANY_CELLS)
