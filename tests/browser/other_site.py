"""Another site, such as a chat or a blog. To a browser, localhost is another site than 127.0.0.1."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class OtherSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers = {}
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, markup):
        return self._add(200, {"Content-Type": "text/html"}, markup)

    def shorten(self, address):
        """A link that redirects to the address."""
        return self._add(302, {"Location": address}, "")

    def _add(self, *answer):
        path = f"/{len(self.answers)}"
        self.answers[path] = answer
        return f"http://localhost:{self.server_port}{path}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.answers.get(self.path.partition("?")[0], (204, {}, ""))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
