import re

import pytest
from fastapi.testclient import TestClient

from moatcheck.service.web import create_app
from moatcheck.settings import Settings


class Visitor(TestClient):
    """Calls the application in this process as a browser with no script would. Jobs stay queued."""

    def __init__(self, settings, **options):
        app = create_app(settings, worker=False)
        super().__init__(app, "http://localhost", headers={"Accept": "text/html"}, **options)

    def token(self):
        return re.search(r'name="token" value="([^"]+)"', self.get("/").text)[1]

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"token": self.token(), **fields}, files=files)


@pytest.fixture
def visit():
    return lambda root_path="", **settings: Visitor(Settings(**settings), root_path=root_path)
