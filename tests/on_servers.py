"""Runs the suite on a scratch PostgreSQL and Redis: `make test-servers`."""

import os
import subprocess
import sys

from tests.processes import Redis, postgres

if __name__ == "__main__":
    with postgres() as database, Redis() as redis:
        servers = {"SEMMED_TEST_DATABASE_URL": database, "SEMMED_TEST_REDIS_URL": redis.url}
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env={**os.environ, **servers}, check=False).returncode)
