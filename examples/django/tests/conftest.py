import json
import subprocess
from urllib.request import Request, urlopen

import pytest


@pytest.fixture(scope="session", autouse=True)
def empty_database():
    """Under plain pytest this wipes the development database. Under testenv it wipes the copy's."""
    psql = ["docker", "compose", "exec", "-T", "db", "psql", "-U", "postgres"]
    subprocess.run([*psql, "-c", "truncate shop_order"], check=True)


@pytest.fixture
def api():
    def call(path, body=None):
        data = json.dumps(body).encode() if body else None
        with urlopen(Request(f"http://localhost:8000{path}", data, {"Content-Type": "application/json"})) as response:
            return json.load(response)

    return call
