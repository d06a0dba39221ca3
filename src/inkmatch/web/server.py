"""Starts the one process that serves the pages and the API."""

import ipaddress
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from inkmatch.errors import UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.messages import Message
from inkmatch.web.app import create


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    names: tuple[str, ...]
    certificate: Path | None
    key: Path | None
    proxy: str | None

    @property
    def secure(self) -> bool:
        return bool(self.certificate or self.proxy)

    def check(self) -> None:
        try:
            loopback = self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            raise UsageError(Message("web-host-option", host=self.host)) from None
        if bool(self.certificate) != bool(self.key):
            raise UsageError(Message("web-certificate-and-key"))
        if not loopback and not self.secure:
            raise UsageError(Message("web-needs-tls"))
        if (self.proxy or not loopback) and not self.names:
            raise UsageError(Message("web-needs-name"))


def run(gallery: Gallery, options: Options, say: Callable[[str], None]) -> None:
    own = f"[{options.host}]" if ":" in options.host else options.host
    app = create(gallery, (*options.names, own), options.secure)
    scheme, port = "https" if options.secure else "http", "" if options.proxy else f":{options.port}"
    url = f"{scheme}://{(*options.names, own)[0]}{port}/"
    say(f"The workbench is at {url}")
    if not gallery.accounts.has_administrator():
        # The secret is in the fragment, which browsers do not send and proxies do not log.
        say(f"Create the administrator, once, at {url}#/setup/{app.state.setup_secret}")
    # A query gives up the interpreter at each row, and beside a job would wait the default 5 ms to get it back.
    sys.setswitchinterval(0.0002)
    # There is no access log, since paths hold subject ids, which erasure could not reach there.
    uvicorn.run(
        app,
        host=options.host,
        port=options.port,
        ssl_certfile=options.certificate,
        ssl_keyfile=options.key,
        proxy_headers=bool(options.proxy),
        forwarded_allow_ips=options.proxy,
        access_log=False,
        server_header=False,
        log_level="warning",
        timeout_graceful_shutdown=5,
    )
