"""`serve` lets in only those who have its token, and never repeats it."""

import json
import os
import re
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from browsing import serving, settled, texts
from support import cli, index, ir_function, run_tool

SQL = "SELECT name FROM functions ORDER BY 1 LIMIT 1"
FUNCTION = {"path": "a.ll", "name": "secret0"}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    source = "".join(ir_function(f"secret{number}") for number in range(3))
    return index(tmp_path_factory.mktemp("guarded"), {"a.ll": source}, snapshot="secret-night").db


@pytest.fixture(scope="module")
def server(db):
    with serving(db) as started:
        yield started


def test_nothing_answers_without_the_token(server):
    pages = [
        "",
        ".json",
        ".db",
        "/functions",
        "/functions.json",
        "/functions.csv",
        "/largest-functions.csv",
        "/_file/1",
    ]
    addresses = [
        *("/", "/.json", "/-/versions.json", "/-/metadata.json", "/-/static/app.css", "/favicon.ico", "/none"),
        *map(server.address, pages),
        server.address(".csv", sql=SQL),
        server.address("/-/function", **FUNCTION),
        *[server.address("", token=wrong) for wrong in ("", server.token[:-1], f"{server.token}0", "é")],
    ]
    for headers in ({}, {"Accept": "text/html"}, {"Authorization": "Bearer é", "Cookie": f"codegendb-{server.port}=0"}):
        for address in addresses:
            status, text, given = server.request_as_stranger(address, **headers)
            assert (status, given["set-cookie"]) == (403, None), address
            assert "codegendb serve" in text and "secret-night" not in text and server.token[:-1] not in text
    for method in ("HEAD", "POST", "OPTIONS"):
        assert server.request_as_stranger(server.base, method)[0] == 403


def test_a_script_needs_no_cookies_and_is_never_told_the_token(server):
    def get(page, **arguments):
        status, text, headers = server.request_as_stranger(server.address(page, **arguments, token=server.token))
        assert status in (200, 202, 302) and server.token not in f"{headers}{text}", page
        return text

    assert get(".csv", sql=SQL) == server.get(".csv", sql=SQL)[1] == "name\nsecret0\n"
    assert get("/largest-functions.csv", limit=2).count("secret") == 2
    assert get("/functions.csv", name="secret1").count("\n") == 2
    following = json.loads(get("/functions.json", _size=1))["next_url"]
    assert "secret1" in server.request(following.removeprefix(server.origin))[1]
    for page, arguments in [("", {"sql": SQL}), ("/functions", {"_size": 1}), ("/-/symbol", FUNCTION)]:
        get(page, **arguments)
    assert server.rows("", sql="SELECT :token", token="identifier") == [["identifier"]]


def test_the_first_visit_trades_the_token_for_a_cookie(server):
    address = server.address("/-/search", q="a&b é", _snapshot="")
    status, _, headers = server.request_as_stranger(f"{address}&token={server.token}", Accept="text/html")
    assert (status, headers["location"]) == (302, address) and server.token not in str(headers)
    cookie, *attributes = headers["set-cookie"].split("; ")
    assert "HttpOnly" in attributes
    among_others = f'theme={{"dark": true}}; {cookie}; bare'
    assert server.request_as_stranger(server.address(".csv", sql=SQL), Cookie=among_others)[0] == 200
    doubled = server.request_as_stranger(f"//elsewhere.invalid?token={server.token}", Accept="text/html")
    assert doubled[2]["location"] == "/elsewhere.invalid"


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can act as a second user")
def test_a_cookie_holds_only_for_the_user_who_got_it(server):
    def ask(user, address, *options):
        done = run_tool("curl", "-qsi", "--noproxy", "*", *options, server.origin + address, user=user, cwd="/")
        return int(done.split()[1]), re.findall(r"(?im)^set-cookie: ([^;]+)", done)

    address, users = server.address(".csv", sql=SQL), (0, 65534)
    cookies = {user: ask(user, f"{address}&token={server.token}")[1][0] for user in users}
    for owner, cookie in cookies.items():
        assert {user: ask(user, address, "-b", cookie)[0] for user in users} == {
            user: 200 if user == owner else 403 for user in users
        }
    # A forwarding header must not make the gate look at a connection of the owner's.
    with socket.create_connection(("127.0.0.1", server.port)) as owners:
        forwarded = f"X-Forwarded-For: 127.0.0.1:{owners.getsockname()[1]}"
        assert ask(users[1], address, "-b", cookies[0], "-H", forwarded)[0] == 403


def test_a_link_from_another_site_works_once_the_printed_address_was_opened(server, page):
    link = server.origin + server.address("/-/function", **FUNCTION)

    def follow_link():
        page.goto(f"data:text/html,<a href='{link}'>look</a>")
        with page.expect_navigation():
            page.click("a")
        return texts(settled(page), "h1")

    assert follow_link() == ["This server needs its token"]
    referrers = []
    page.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    page.goto(server.printed)
    assert settled(page).url == server.origin + server.base and server.token not in page.content()
    assert "codegendb" not in page.evaluate("document.cookie")
    assert follow_link() == ["secret0"] and server.token not in "".join(referrers)


def test_the_refusal_takes_the_token_and_leads_on(server, page):
    link = server.origin + server.address("/-/function", **FUNCTION)

    def enter(token):
        page.get_by_label("Token").fill(token)
        with page.expect_navigation():
            page.click("button")
        return settled(page)

    page.goto(link)
    assert "not this server's" in texts(enter("stale"), ".error")[0]
    assert (texts(enter(server.token), "h1"), page.url) == (["secret0"], link)


def test_two_servers_keep_their_own_tokens_and_cookies(server, db, page):
    with serving(db, CODEGENDB_TOKEN="a+fixed/one=") as other:
        assert other.token == "a+fixed/one=" and other.rows("", sql=SQL) == [["secret0"]]
        assert other.request_as_stranger(other.address("", token=server.token))[0] == 403
        for each in (server, other):
            page.goto(each.printed)
        assert [page.goto(each.origin + each.address("/functions")).status for each in (server, other)] == [200, 200]


def test_the_token_can_be_turned_off_but_not_by_an_empty_one(server, db):
    with serving(db, "--no-token") as open_to_all:
        assert open_to_all.printed == open_to_all.origin + open_to_all.base
        assert open_to_all.request_as_stranger(open_to_all.address(".csv", sql=SQL))[:2] == (200, "name\nsecret0\n")
        assert open_to_all.request_as_stranger("/", Host="elsewhere.invalid")[0] == 403
    with serving(db, CODEGENDB_TOKEN="") as guarded:
        assert guarded.token != server.token and guarded.request_as_stranger("/?token=")[0] == 403
    done = cli("serve", "--db", db, env=os.environ | {"CODEGENDB_TOKEN": "two words"}, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "no spaces" in done.stderr and "two words" not in done.stderr


def test_workers_show_other_users_no_socket_and_no_token(server):
    assert "secret0" in server.get("/-/function", **FUNCTION)[1]
    workers = run_tool("ps", "-o", "pid=", "--ppid", server.process.pid).split()
    assert server.token not in run_tool("ps", "-ww", "-o", "args=", "-p", ",".join([str(server.process.pid), *workers]))
    modes = [
        each.stat().st_mode for worker in workers for each in Path(f"/proc/{worker}/fd").glob("*") if each.exists()
    ]
    assert modes and not any(map(stat.S_ISSOCK, modes))
