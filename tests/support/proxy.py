"""Caddy on loopback, with the configuration that the manual shows and a certificate of its own."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arena_server.loopback import listen
from support.needs import require
from support.serving import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "guests.md"
# It must ask nobody for a certificate, change nothing on this machine, and open no other port.
OFFLINE = """admin off
local_certs
skip_install_trust
auto_https disable_redirects
servers {
protocols h1 h2
}
"""


class Proxy(NamedTuple):
    url: str
    port: int  # that it leads to
    certificate: Path  # of its authority
    log: Path


def free_port():
    with listen(0) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(folder):
    """It rewrites `Host` to the arena's own, as some tunnels do."""
    require(shutil.which("caddy"), "Caddy on the PATH")
    outer, inner = free_port(), free_port()
    shown = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    (folder / "Caddyfile").write_text(
        shown.replace("{\n", "{\n" + OFFLINE, 1)
        .replace("battle.example.org {", f"https://127.0.0.1:{outer} {{\nbind 127.0.0.1")
        .replace(":8790", f":{inner} {{\nheader_up Host 127.0.0.1:{inner}\n}}")
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    proxy = Proxy(
        f"https://127.0.0.1:{outer}",
        inner,
        folder / "caddy/pki/authorities/local/root.crt",
        folder / "caddy.log",
    )

    def shakes_hands():
        with suppress(OSError), socket.create_connection(("127.0.0.1", outer)) as connection:
            trusting = ssl.create_default_context(cafile=proxy.certificate)
            trusting.wrap_socket(connection, server_hostname="127.0.0.1").close()
            return True
        assert process.poll() is None, proxy.log.read_text()
        return False

    with proxy.log.open("w") as log:
        process = subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | homes, stdout=log, stderr=log
        )
    try:
        eventually(shakes_hands)
        yield proxy
    finally:
        process.kill()
        process.wait()
