import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from argon2 import PasswordHasher

from classroom import authentication, passwords, sign_ins, throttle
from classroom.refusal import Refused
from models.database import writing
from models.people import SignIn, User
from tests.support.accounts import PASSWORD, give_password, is_signed_in, new_account, rows, sign_in
from views import current


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_ARGON2ID", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


@pytest.fixture
def login(site, cast, quick_hashes):
    return give_password(site, cast.student)


def guess(site, login, times, address="127.0.0.1"):
    prankster = site.client()
    return [sign_in(prankster, login, "wrong", address).status_code for _ in range(times)]


def test_passwords_are_hashed_at_the_owasp_setting(site):
    site.client().post("/register", data=new_account())
    assert rows(site, User)[0].password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1$")


@pytest.mark.parametrize(
    "weak",
    [
        *("", "x7#kq9!", "x7#kq9!z" * 33, "password", "PASSWORD", "Password123!", "iloveyou", "dragon2027"),
        *("zzzzzzzzzzzz", "passwordpassword", "345678901234", "mlkjihgfedcb", "         "),
        *("Leafwalk2027", "ada invented", "ada.invented@example.edu", "ada.invented1"),
    ],
)
def test_weak_passwords_are_refused(weak):
    assert passwords.weakness(weak, ["Ada Invented", "ada.invented@example.edu"])


@pytest.mark.parametrize(
    "good", [PASSWORD, "x7#kq9!z", "73920518463", "木の葉を数えて歩く道", "walk " * 40 + "on"]
)
def test_there_are_no_composition_rules(good):
    assert passwords.weakness(good, ["Ada Invented"]) is None


def test_a_password_is_taken_whole_and_in_either_encoding_of_an_accent(site, quick_hashes):
    long = "caf\u00e9 " + "x" * 200
    stored = passwords.hashed(site.db, long)
    assert passwords.is_right(site.db, long.replace("\u00e9", "e\u0301"), stored)
    assert not any(
        passwords.is_right(site.db, near, stored) for near in (long[:-1], long + " ", long.upper())
    )


def test_hashing_holds_no_connection_and_never_runs_in_a_write(site, monkeypatch):
    site.db.connection()
    pool = site.db.get_bind().pool
    monkeypatch.setattr(
        PasswordHasher, "hash", lambda *_: (pool.checkedout(), threading.current_thread().name)
    )
    assert passwords.hashed(site.db, PASSWORD) == (0, "hasher_0")
    with pytest.raises(RuntimeError), writing(site.db):
        passwords.hashed(site.db, PASSWORD)


def test_a_login_ignores_case_and_stray_spaces(site, login):
    client = site.client()
    assert sign_in(client, f" {login.upper()}\u200b ").location == "/classes"
    assert is_signed_in(client)


def test_an_unknown_login_looks_and_costs_the_same_as_a_wrong_password(site, login, monkeypatch):
    verified, verify = [], PasswordHasher.verify
    monkeypatch.setattr(PasswordHasher, "verify", lambda *given: verified.append(1) or verify(*given))
    client, other = site.client(), login.replace("student", "nobody!")
    known, unknown = (sign_in(client, who, "wrong") for who in (login, other))
    assert known.status_code == unknown.status_code == 422
    assert known.text.count("do not go together") == unknown.text.count("do not go together") == 1
    assert len(verified) == 2
    assert guess(site, login, 10) == guess(site, other, 10) == [422] * 9 + [429]


@pytest.mark.parametrize(
    "elsewhere",
    ["//example.org", "https://example.org", "/\\example.org", "/\t/example.org", "example.org", "/a\r\nb"],
)
def test_next_stays_on_the_site(site, login, elsewhere):
    assert sign_in(site.client(), login, next=elsewhere).location == "/classes"


def test_signing_in_returns_to_the_page_that_asked_for_it(site, cast, login):
    client, wanted = site.client(), f"/classes/{cast.course.id}?a=b+c"
    asked = client.get(wanted).location
    assert client.post(asked, data={"login": login, "password": PASSWORD}).location == wanted


def copy_of(site, client):
    thief = site.client()
    thief.set_cookie("leafwalk", client.get_cookie("leafwalk").value)
    return thief


def test_signing_out_ends_the_sign_in_on_the_server(site, cast):
    client = site.client(cast.student)
    thief = copy_of(site, client)
    assert client.get("/sign-out").status_code == 405
    assert is_signed_in(thief)
    client.post("/sign-out")
    assert not is_signed_in(thief)


def test_a_sign_in_expires(site, cast):
    client = site.client(cast.teacher)
    site.clock.advance(days=14, seconds=1)
    assert not is_signed_in(client)


def test_changing_the_password_needs_the_old_one_and_ends_other_sign_ins(site, cast, login):
    here, there = site.client(cast.student), site.client(cast.student)
    thief, new = copy_of(site, here), "nine green woodpeckers"
    assert here.post("/account/password", data={"current_password": "no", "password": new}).status_code == 422
    assert is_signed_in(there)
    here.post("/account/password", data={"current_password": PASSWORD, "password": new})
    assert [is_signed_in(client) for client in (here, there, thief)] == [True, False, False]
    assert [sign_in(there, login, tried).status_code for tried in (PASSWORD, new)] == [422, 303]


def test_guessing_the_current_password_is_limited(site, cast, login):
    client, data = site.client(cast.student), {"current_password": "no", "password": "nine green woodpeckers"}
    assert [client.post("/account/password", data=data).status_code for _ in range(11)][-2:] == [422, 429]


def test_a_password_changed_while_it_was_being_checked_signs_nobody_in(site, cast, login):
    user = authentication.authenticate(site.db, login, PASSWORD, "", [], site.clock())
    site.change(site.db.get(User, user.id), password_hash="another")
    with pytest.raises(Refused):
        sign_ins.switch_user(site.db, None, user, site.clock())
    assert not rows(site, SignIn)


def test_a_lockout_covers_one_address_and_passes(site, login):
    guess(site, login, 10)
    assert sign_in(site.client(), login).status_code == 429
    assert sign_in(site.client(), login, address="127.0.0.2").status_code == 303
    site.clock.advance(minutes=15)
    assert sign_in(site.client(), login).status_code == 303


def test_guessing_from_many_addresses_is_limited_too(site, login):
    for host in range(1, 6):
        guess(site, login, 10, f"127.0.0.{host}")
    assert guess(site, login, 1, "127.0.0.9") == [429]


def test_a_prankster_cannot_lock_out_a_known_device_or_end_a_sign_in(site, cast, login):
    phone, laptop, prankster = site.client(), site.client(cast.student), site.client()
    sign_in(phone, login)
    sign_in(prankster, give_password(site, cast.classmate))
    assert [sign_in(prankster, login, "wrong").status_code for _ in range(11)][-1] == 429
    assert is_signed_in(laptop)
    assert sign_in(phone, login).status_code == 303


def test_a_known_device_has_a_limit_and_cannot_be_forged(site, cast, login):
    phone = site.client()
    sign_in(phone, login)
    assert [sign_in(phone, login, "wrong").status_code for _ in range(11)][-2:] == [422, 429]
    guess(site, login, 10)
    phone.set_cookie("leafwalk-device", "f" + phone.get_cookie("leafwalk-device").value + ".é-")
    assert sign_in(phone, login).status_code == 429


def test_a_flooded_address_is_shut_except_to_a_classs_members(site, cast, login, monkeypatch):
    monkeypatch.setattr(authentication, "FROM_AN_ADDRESS", replace(authentication.FROM_AN_ADDRESS, most=3))
    assert [guess(site, f"nobody{number}", 1) for number in range(4)] == [[422]] * 3 + [[429]]
    assert guess(site, login, 1) == [429]
    assert sign_in(site.client(), login).status_code == 303
    assert sign_in(site.client(), give_password(site, cast.teacher)).status_code == 303
    site.change(cast.student, dropped_at=site.clock())
    assert sign_in(site.client(), login).status_code == 429


@pytest.mark.storage
def test_300_sign_ins_from_one_address_with_30_typos_all_get_in(site, quick_hashes):
    stored = passwords.hashed(site.db, PASSWORD)
    with writing(site.db):
        site.db.add_all(
            User(role="student", login=f"s{n}", password_hash=stored, created_at=site.clock())
            for n in range(300)
        )

    def arrive(number):
        client = site.client()
        if number % 10 == 0:
            assert sign_in(client, f"s{number}", "typo").status_code == 422
        return sign_in(client, f"s{number}").status_code

    with ThreadPoolExecutor(30) as hall:
        assert list(hall.map(arrive, range(300))) == [303] * 300


@pytest.mark.storage
def test_guesses_sent_at_once_all_count(site, login):
    with ThreadPoolExecutor(20) as guessers:
        statuses = sorted(guessers.map(lambda _: guess(site, login, 1)[0], range(20)))
    assert statuses == [422] * 10 + [429] * 10


@pytest.mark.storage
def test_a_limit_counts_amounts_within_its_window(site):
    limit, now = throttle.Limit("test", 10, timedelta(minutes=2)), site.clock()
    throttle.spend(site.db, limit, "a", now, 6)
    with pytest.raises(throttle.Throttled, match="Wait 1 minute,"):
        throttle.spend(site.db, limit, "a", now + timedelta(seconds=70), 5)
    throttle.refund(site.db, limit, "a")
    throttle.spend(site.db, limit, "a", now, 5)
    throttle.spend(site.db, limit, "b", now, 10)
    throttle.spend(site.db, limit, "a", now + limit.window, 10)
    with pytest.raises(throttle.Throttled):
        throttle.spend(site.db, limit, "c", now, 11)


@pytest.mark.parametrize(
    ("remote", "counted"),
    [("2001:db8::1:2", "2001:db8::/64"), ("::ffff:127.0.0.2", "127.0.0.2"), ("127.0.0.2",) * 2],
)
def test_an_ipv6_network_counts_as_one_address(app, remote, counted):
    with app.test_request_context(environ_base={"REMOTE_ADDR": remote}):
        assert current.address() == counted
