"""Accounts with passwords, and the links that pages hand out."""

import html
import re

from sqlalchemy import select

from classroom import passwords
from models.people import User

PASSWORD = "ripe plums on a ladder"


def give_password(site, member):
    """Returns the login."""
    user = site.db.get(User, member.user_id)
    site.change(user, password_hash=passwords.hashed(site.db, PASSWORD))
    return user.login


def sign_in(client, login, password=PASSWORD, address="127.0.0.1", **query):
    data = {"login": login, "password": password}
    return client.post("/sign-in", data=data, query_string=query, environ_base={"REMOTE_ADDR": address})


def is_signed_in(client):
    return client.get("/account").status_code == 200


def new_account(name="Invented Newcomer", login="newcomer@example.edu"):
    return {"name": name, "login": login, "password": PASSWORD}


def link_in(response):
    """The path and query of the one-time link on a page."""
    return html.unescape(re.search(r"/\w+\?token=[\w-]+", response.text)[0])


def rows(site, table, *conditions):
    """As they are now, whatever the test's own session has loaded before."""
    site.db.commit()
    site.db.expire_all()
    return site.db.scalars(select(table).where(*conditions).order_by(*table.__table__.primary_key)).all()
