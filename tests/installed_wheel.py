"""Checks that the built wheel serves its pages away from the checkout. Run after `semmed setup`.

It is no part of `make test`, because building a wheel needs a package index.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from tests.processes import ROOT, free_port, kill_tree, wait_for


def main():
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*pip, ROOT], check=True)
        options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": folder}}
        where = "import semmed.settings as s; print(s.ASSETS_DIR)"
        assets = subprocess.check_output([sys.executable, "-c", where], text=True, **options)
        assert Path(assets.strip()).is_relative_to(folder), assets
        port = free_port()
        command = [Path(folder, "bin/semmed"), "serve", "--port", str(port)]
        server = subprocess.Popen(command, **options)
        try:
            address = f"http://127.0.0.1:{port}"
            wait_for(lambda: urlopen(f"{address}/health"), "the installed server is healthy")
            page = urlopen(address).read().decode()
            files = re.findall(r'"(/static/[^"]+)"', page)
            assert files
            assert all(urlopen(address + path).read() for path in files)
        finally:
            kill_tree(server.pid)
    print("The installed wheel serves its page and static files.")


if __name__ == "__main__":
    main()
