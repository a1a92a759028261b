"""Lets through only the requests that have the server's token, since every user of a machine can reach its loopback."""

import hmac
import os
import re
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode

from datasette.utils.asgi import Request, Response

from codegendb.model.errors import CodegendbError
from codegendb.queries.report import page as report
from codegendb.queries.site.panels import templates
from codegendb.queries.site.peers import user_at

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Any, Send], Awaitable[None]]

TOKEN: Final = "token"  # the query parameter
HEADERS: Final = {"cache-control": "no-cache", "x-frame-options": "DENY", "referrer-policy": "no-referrer"}
_VARIABLE: Final = "CODEGENDB_TOKEN"
# A web page could otherwise read the database, by pointing a name of its own at this machine.
_HOST: Final = re.compile(r"(?:127\.0\.0\.1|localhost)(?::(?P<port>[0-9]+))?")
_COOKIE_SECONDS: Final = 30 * 24 * 3600
_REFUSAL: Final = (
    "this server needs its token, which is in the address that `codegendb serve` printed: "
    f"send the header `Authorization: Bearer TOKEN`, or add {TOKEN}=TOKEN to the query\n"
)


def choose_token() -> str:
    """Returns the token that the environment fixes, or else a new one. No option gives it, since `ps` shows those."""
    token = os.environ.get(_VARIABLE) or secrets.token_hex(24)
    if not re.fullmatch(r"[!-~]+", token):
        raise CodegendbError(f"{_VARIABLE} must be printable ASCII with no spaces, so that a header can hold it")
    return token


def wants_page(request: Request) -> bool:
    """Tells a browser that is opening an address from a script."""
    return "text/html" in request.headers.get("accept", "")


class Gate:
    """Stands before the whole site, and takes the token out of each address so that no page can repeat it.

    With no token, it checks only the host's name.
    """

    def __init__(self, site: Application, token: str | None) -> None:
        self._site = site
        self._token = token

    async def __call__(self, scope: Message, receive: Any, send: Send) -> None:
        application = self._site if scope["type"] == "lifespan" else self._application_for(Request(scope, receive))
        await application(scope, receive, send)

    def _application_for(self, request: Request) -> Application:
        host = _HOST.fullmatch(request.headers.get("host", ""))
        if host is None:
            return _answering(Response.text("use 127.0.0.1 or localhost\n", 403))
        if self._token is None:
            return self._site
        # A browser shares cookies between ports. This is the port that it sees, which a tunnel may have changed.
        name = f"codegendb-{host['port'] or 80}"
        # Another user's server on this machine may be sent the cookie too, so it holds only for the user who got it.
        client, server = request.scope["client"], request.scope["server"]
        user = user_at(client, server) if client else None
        value = hmac.new(self._token.encode(), f"{name} {user}".encode(), "sha256").hexdigest()
        arguments = parse_qsl(request.query_string, keep_blank_values=True)
        # Any other value of that name may be meant for `:token` in the user's SQL.
        others = [(key, given) for key, given in arguments if not (key == TOKEN and _equal(given, self._token))]
        if others != arguments:
            return _setting_cookie(name, value, self._without_token(request, urlencode(others)))
        # SimpleCookie would drop them all if another program on this host had set one that it cannot parse.
        cookies = dict(parse_qsl(request.headers.get("cookie", ""), separator="; "))
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        if _equal(cookies.get(name, ""), value) or _equal(bearer, self._token):
            return self._site
        return _answering(_refusal(arguments) if wants_page(request) else Response.text(_REFUSAL, 403))

    def _without_token(self, request: Request, query: str) -> Application:
        """A browser is sent on to an address that is safe to copy. A script may keep no cookies, so it is answered."""
        if wants_page(request):
            path = "/" + request.path.lstrip("/\\")  # with two slashes, it would name another host
            return _answering(Response.redirect(f"{path}?{query}" if query else path))
        return lambda scope, receive, send: self._site(scope | {"query_string": query.encode()}, receive, send)


def _equal(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _answering(response: Response) -> Application:
    response.headers |= HEADERS
    return lambda _scope, _receive, send: response.asgi_send(send)


def _setting_cookie(name: str, value: str, inner: Application) -> Application:
    # With SameSite=Strict, a browser would leave the cookie out when it follows a link from a mail or a chat.
    cookie = f"{name}={value}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"

    async def application(scope: Message, receive: Any, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = message | {"headers": [*message["headers"], (b"set-cookie", cookie.encode())]}
            await send(message)

        await inner(scope, receive, send_with_cookie)

    return application


def _refusal(arguments: list[tuple[str, str]]) -> Response:
    """The page tells nothing of the database. Its form asks for the token, and leads on to the page that was wanted."""
    kept = [(key, value) for key, value in arguments if key != TOKEN]
    page = templates().get_template("templates/locked.html.j2")
    html = page.render(
        title="Token needed - codegendb",
        styles=[report.STYLE, "site/site.css"],
        scripts=[],
        parameter=TOKEN,
        kept=kept,
        is_wrong=kept != arguments,
    )
    return Response.html(html, 403)
