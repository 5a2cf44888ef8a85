"""Version codes, which people copy from paper by eye."""

import secrets

from sheets.normalising import normalised

LENGTH = 6
ALPHABET = "0123456789CFHJKMNPRTVWXY"
# No code holds a character of the first string.
_LOOK_ALIKES = str.maketrans("OQDIL|ZSGBU", "0001112568V")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The code that was meant, in any case and with any spaces or dashes."""
    text = normalised("NFKC", typed).upper().strip().removeprefix("VERSION")
    return "".join(filter(str.isalnum, text.translate(_LOOK_ALIKES)))


def write_code(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
