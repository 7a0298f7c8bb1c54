"""The real kagglehub, against a stand-in for Kaggle on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

DOWNLOAD = """
from store.errors import DataError
from store.kaggle import download_foodcom
try:
    print(download_foodcom())
except DataError as error:
    print(error)
"""


def download(port, home):
    """kagglehub's test address has a fixed port, so the stand-in is reached as its proxy."""
    environment = {
        "KAGGLE_API_ENVIRONMENT": "TEST",
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
        **dict.fromkeys(["http_proxy", "https_proxy"], f"http://127.0.0.1:{port}"),
        **dict.fromkeys(["HOME", "USERPROFILE", "KAGGLEHUB_CACHE"], str(home)),
    }
    command = [sys.executable, "-c", DOWNLOAD]
    result = subprocess.run(command, env=environment, capture_output=True, check=True)
    return result.stdout.decode().strip()


@pytest.fixture
def stand_in(zipped, kaggle_files):
    class Kaggle(BaseHTTPRequestHandler):
        def do_POST(self):
            call = self.path.rpartition("/")[2]
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.calls.append((call, request["ownerSlug"], request["datasetSlug"]))
            is_download = call == "DownloadDataset"
            body = zipped(kaggle_files) if is_download else b'{"currentVersionNumber": 2}'
            self.send_response(server.status)
            self.send_header("Content-Type", f"application/{'zip' if is_download else 'json'}")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Kaggle) as server:
        server.calls, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_download_imports_and_prints_nothing(stand_in, read, tmp_path):
    folder = Path(download(stand_in.server_port, tmp_path))
    assert folder.is_relative_to(tmp_path)
    found = read(folder)
    assert (len(found.recipes), len(found.ratings), found.skipped) == (2, 2, [])
    assert stand_in.calls == [
        (call, "shuyangli94", "food-com-recipes-and-user-interactions")
        for call in ("GetDataset", "DownloadDataset")
    ]


def test_a_refusal_says_how_to_import_by_hand(stand_in, tmp_path):
    stand_in.status = 403
    message = download(stand_in.server_port, tmp_path)
    assert "403" in message
    assert "whydish import archive.zip" in message


def test_offline_it_says_how_to_import_by_hand(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # held, but not listening
        message = download(silent.getsockname()[1], tmp_path)
    assert "Kaggle cannot be reached" in message
    assert "whydish import archive.zip" in message
