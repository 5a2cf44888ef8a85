"""A long run of accents takes Python minutes to normalise in one piece."""

import unicodedata

import pytest

from classroom import passwords
from sheets.limits import MAX_IDENTITY_LENGTH
from sheets.normalising import PIECE, normalised
from tests.support.accounts import new_account

ACCENTS = "a" + "\u0301" * 5000 + "\u0316" * 5000


def test_names_and_passwords_are_normalised_whole():
    assert max(passwords.LONGEST, MAX_IDENTITY_LENGTH) <= PIECE
    assert normalised("NFC", "e\u0301" * 1000) == "\u00e9" * 1000


@pytest.mark.parametrize(
    ("page", "name"),
    [("/sign-in", "login"), ("/sign-in", "password"), *(("/register", n) for n in new_account())],
)
def test_a_strangers_text_is_normalised_in_short_pieces(site, monkeypatch, page, name):
    lengths, real = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    assert site.client().post(page, data=new_account() | {name: ACCENTS}).status_code == 422
    assert max(lengths) <= PIECE
