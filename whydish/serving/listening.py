"""Opens the server's port, and runs it."""

import gc
import socket
import sys

from aiohttp import web

from store.errors import DataError
from whydish.serving.server import StudyServer

_WAITING_CONNECTIONS = 1024
_THREAD_TURN_SECONDS = 0.0002


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise DataError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def serve(server: StudyServer, listener: socket.socket) -> None:
    """Run until Ctrl-C. No request is logged, since that would record ids and addresses."""
    # Each of a page's queries would otherwise wait 5 ms for the thread that runs the models.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.freeze()
    web.run_app(
        server.application(),
        sock=listener,
        backlog=_WAITING_CONNECTIONS,
        access_log=None,
        print=None,
    )
