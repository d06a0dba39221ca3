import json
from http.server import BaseHTTPRequestHandler

import numpy as np
import pytest
from mocks import listening

from inkmatch import ModelError
from inkmatch.research.models import captioners

PICTURE = np.zeros((8, 8, 3), np.uint8)


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append(self.headers)
        status, body, headers = self.server.replies.pop(0)
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Retry-After": "0.01", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else json.dumps(body).encode())


def server(*replies):
    return listening(Scripted, replies=list(replies), asked=[])


def saying(content):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": "length"}]}, {}


def caption(address):
    captioners._client.cache_clear()
    return captioners.served(f"{address}/v1", "mock").caption(PICTURE, "What is it?")


def test_a_busy_server_is_asked_again():
    with server((429, {}, {}), (503, {}, {}), saying("A rose.")) as busy:
        assert caption(busy.address) == "A rose."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (saying(None), "empty, and ends with 'length'"),
        (saying(" "), "empty"),
        ((400, {"error": {"message": "mock takes no pictures"}}, {}), "mock takes no pictures"),
        ((200, {"error": "mock is still loading"}, {}), "mock is still loading"),
        ((200, "<p>Sign in</p>", {"Content-Type": "text/html"}), "Sign in"),
        ((200, "{", {}), "gave no caption"),
    ],
)
def test_no_caption_is_an_error_that_says_why(reply, cause):
    with server(reply) as failing, pytest.raises(ModelError, match=cause):
        caption(failing.address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_pictures_go_only_to_the_server_named(monkeypatch, host):
    with server() as elsewhere, server(saying("A rose."), (307, {}, {"Location": elsewhere.address})) as named:
        for variable in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(variable, elsewhere.address)
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(variable, raising=False)
        address = named.address.replace("127.0.0.1", host)
        assert caption(address) == "A rose."
        with pytest.raises(ModelError, match="307"):
            caption(address)
    assert elsewhere.asked == []


def test_only_our_own_key_is_sent(monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, "private")
    with server(saying("A rose."), saying("A rose.")) as named:
        caption(named.address)
        monkeypatch.setenv("INKMATCH_CAPTION_KEY", "ours")
        caption(named.address)
    assert [headers["Authorization"] for headers in named.asked] == [None, "Bearer ours"]
    assert "private" not in "".join(map(str, named.asked))
