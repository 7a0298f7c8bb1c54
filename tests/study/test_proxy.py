"""Firefox takes a study through Caddy, a real TLS proxy, all on the loopback address."""

import socket
import subprocess
from contextlib import contextmanager

import trustme

from benchmarks.study_load import serving
from engine.study.results import collect
from tests.study.browsers import firefox, program
from tests.study.lab import CHOOSING

CADDYFILE = """{{
    admin off
    auto_https off
    servers {{
        protocols h1 h2
    }}
}}
https://:{port} {{
    bind 127.0.0.1
    tls {certificate} {certificate}
    handle_path /food/* {{
        reverse_proxy {server}
    }}
}}
"""
LABELS = '[...document.querySelectorAll("label")]'


@contextmanager
def proxying(port, server, folder):
    certificate, config = folder / "tls.pem", folder / "Caddyfile"
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    config.write_text(
        CADDYFILE.format(port=port, certificate=certificate, server=server.rstrip("/"))
    )
    command = [program("caddy"), "run", "--config", config]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env={"HOME": str(folder)}) as caddy:
        try:
            assert any(b"serving initial configuration" in line for line in caddy.stderr)
            yield
        finally:
            caddy.kill()


async def test_a_choice_study_in_firefox_under_a_path_behind_tls(study_from, path, tmp_path):
    study = study_from(CHOOSING)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"https://127.0.0.1:{port}/food/"
    with (
        serving(study.db.path, path, "--public-url", public) as (_, address),
        proxying(port, address, tmp_path),
    ):
        async with firefox(tmp_path / "firefox") as tab:
            size = {"width": 360, "height": 640}
            await tab.call("browsingContext.setViewport", context=tab.context, viewport=size)
            await tab.go(f"{public}?PROLIFIC_PID=ann")
            assert await tab.evaluate("location.href") == f"{public}{study.pseudonym_for('ann')}/"
            assert await tab.evaluate("getComputedStyle(document.body).maxWidth") != "none"
            while step := await tab.evaluate("document.forms[0]?.page.value"):
                if step == "1.1.chosen_recipe":
                    assert await tab.violations() == []
                    assert await tab.evaluate("document.documentElement.scrollWidth") <= 360
                place = 0 if step.startswith("consent") else 3 if step.startswith("taste") else -1
                await tab.click(f"{LABELS}.at({place})")
                await tab.click('document.querySelector("button")', loads=True)
            assert await tab.evaluate('document.querySelector("code").innerText') == "DONE42"
            [cookie] = (await tab.call("storage.getCookies"))["cookies"]
    assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/food/")
    assert [row["place"] for row in collect(study).trials if row["chosen"]] == [3] * 4
