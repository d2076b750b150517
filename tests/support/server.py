"""A scripted model server on loopback."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()
"""Returned by a script to close the connection with no reply."""


@dataclass
class Raw:
    """A reply exactly as given. A `body` that is not bytes is sent as JSON."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, code=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Raw(status, {"error": {"message": message, "code": code}}, headers)


def completion(content, finish="stop", usage=(100, 10), **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    body = {"choices": [choice | {"finish_reason": finish, "index": 0}]}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Raw(200, body)


def text_of(request):
    return "\n".join(message["content"] for message in request["messages"])


class Server(ThreadingHTTPServer):
    """`script` takes a request's body, and returns a model's text, a `Raw` reply or `DROP`."""

    request_queue_size = 512

    def __init__(self, script=lambda request: "The answer is 4."):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests, self.headers, self.paths = [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The client timed out, or was killed.
            super().handle()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not body:
            raise ConnectionError
        request = json.loads(body)
        self.server.requests.append(request)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        self.server.paths.append(self.path)
        reply = self.server.script(request)
        if reply is DROP:
            self.close_connection = True
            return
        reply = completion(reply) if isinstance(reply, str) else reply
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        own = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (own | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
