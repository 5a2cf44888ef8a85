import gzip

import pytest

from tests.support.accounts import PASSWORD, give_password
from tests.support.site import Form

HTTPS = "https://localhost"


def test_under_https_no_other_host_can_set_the_cookies(site, cast):
    browser = site.app.test_client()
    page = browser.get("/sign-in", base_url=HTTPS)
    assert "includeSubDomains" in page.headers["Strict-Transport-Security"]
    form = Form(page.text, None).hidden | {"login": give_password(site, cast.student), "password": PASSWORD}
    reply = browser.post("/sign-in", base_url=HTTPS, data=form, headers={"Referer": f"{HTTPS}/"})
    cookies = {line.partition("=")[0]: line.split("; ") for line in reply.headers.getlist("Set-Cookie")}
    assert set(cookies) == {"__Host-leafwalk", "__Host-leafwalk-device"}
    assert all({"Secure", "HttpOnly", "Path=/", "SameSite=Lax"} <= set(parts) for parts in cookies.values())
    assert browser.get("/account", base_url=HTTPS).status_code == 200


@pytest.mark.parametrize(
    ("asker", "encoding"),
    [("same-origin", "gzip"), ("none", "gzip"), ("same-site", None), ("cross-site", None)],
)
def test_a_page_that_another_site_asked_for_is_not_compressed(site, asker, encoding):
    headers = {"Accept-Encoding": "gzip", "Sec-Fetch-Site": asker}
    assert site.client().get("/sign-in?next=/guess", headers=headers).content_encoding == encoding


@pytest.mark.parametrize("address", ["/lessons", "/static/any/css/site.css"])
def test_what_is_compressed_unpacks_to_the_same(site, address):
    client = site.client()
    packed = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert packed.content_length == len(packed.data) < len(client.get(address).data) / 2
    assert gzip.decompress(packed.data) == client.get(address).data
