"""A static host that behaves like GitHub Pages: a sub-path, gzip, and ten minutes of caching."""

import gzip
import mimetypes
import threading
import time
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from armor_roll.site.serve import TYPES

SUB_PATH = "/tables/armor-roll/"
CHUNK = 8192


@lru_cache(maxsize=128)
def compressed(content):
    return gzip.compress(content, 6)


class Line:
    """One connection to the internet, which every request shares, the service worker's too."""

    def __init__(self, megabits, latency):
        self.bytes_per_second = megabits * 1e6 / 8
        self.latency = latency
        self.free_at = 0.0
        self.lock = threading.Lock()

    def carry(self, size):
        with self.lock:
            # A little slack keeps late wake-ups from slowing the line.
            self.free_at = done = max(self.free_at, time.monotonic() - 0.01) + size / self.bytes_per_second
        time.sleep(max(done - time.monotonic(), 0))


class Host(ThreadingHTTPServer):
    """`interfere(path)` may hold a request up, or return a status to answer it with. `sends` may cut it off."""

    request_queue_size = 128

    def __init__(self, folder, line=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.line = Path(folder), line
        self.interfere = lambda path: None
        self.sends = lambda path, body: body
        self.requests = []
        self.bytes_sent = 0
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A browser that closes mid-download is no fault of the host's."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host, path = self.server, urlsplit(self.path).path
        name = path.removeprefix(SUB_PATH) or "index.html"
        host.requests.append(name)
        file = host.folder / name
        is_there = path.startswith(SUB_PATH) and ".." not in name and file.is_file()
        status = host.interfere(name) or (200 if is_there else 404)
        body = file.read_bytes() if status == 200 else b""
        headers = {"Content-Type": TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain"}
        if body and file.suffix not in (".zip", ".png"):
            body, headers["Content-Encoding"] = compressed(body), "gzip"
        headers |= {"Content-Length": str(len(body)), "Cache-Control": "max-age=600" if body else "no-store"}
        if host.line:
            time.sleep(host.line.latency)
        self.send_response(status)
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        sent = host.sends(name, body)
        self.close_connection |= sent != body
        for start in range(0, len(sent), CHUNK):
            chunk = sent[start : start + CHUNK]
            if host.line:
                host.line.carry(len(chunk))
            self.wfile.write(chunk)
            host.bytes_sent += len(chunk)

    def log_message(self, *arguments):
        pass
