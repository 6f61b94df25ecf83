"""A plain web host, such as a club might have."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def do_GET(self):
        if self.server.is_up:  # else it hangs up, as if there were no network
            super().do_GET()

    def send_header(self, name, value):
        # With no length, the browser cannot tell that the file is cut short.
        if name != "Content-Length" or not self.path.endswith(self.server.cuts_short):
            super().send_header(name, value)

    def copyfile(self, source, destination):
        if self.path.endswith(self.server.cuts_short):
            destination.write(source.read(1000))
        else:
            super().copyfile(source, destination)

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.sent.append(self.translate_path(self.path))

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """The host has its `address`, and lists the files that it has `sent`.

    It `cuts_short` every file whose name has one of those endings.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        host.address, host.sent, host.is_up = f"http://127.0.0.1:{host.server_port}/", [], True
        host.cuts_short = ()
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
