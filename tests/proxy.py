"""A reverse proxy on loopback, as a laboratory would put before its servers: it ends TLS and takes them in turn."""

import ssl
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import httpx

HOST = "inkmatch.localhost"


def certificate(folder):
    """A self-signed certificate and its key."""
    files = folder / "certificate.pem", folder / "key.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-subj", f"/CN={HOST}"]
    subprocess.run([*request, "-out", files[0], "-keyout", files[1]], check=True, capture_output=True)
    return files


@contextmanager
def proxying(addresses, folder):
    """Gives the proxy's address, and how many requests each server has been sent."""
    turns, sent = cycle(addresses), Counter()

    class Forwarder(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def forward(self):
            address = next(turns)
            sent[address] += 1
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = [*self.headers.items(), ("X-Forwarded-Proto", "https"), ("X-Forwarded-For", "192.0.2.7")]
            # A request of its own, since one built by the client would carry the client's cookies.
            answer = client.send(httpx.Request(self.command, address + self.path, headers=headers, content=body))
            self.send_response_only(answer.status_code)
            for name, value in answer.headers.multi_items():
                if name not in ("content-length", "transfer-encoding"):
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(answer.content)))
            self.end_headers()
            self.wfile.write(answer.content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = forward

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*certificate(folder))
    with httpx.Client(trust_env=False) as client, ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"https://{HOST}:{server.server_port}", sent
        finally:
            server.shutdown()
