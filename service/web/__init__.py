"""The web service: the REST API, Dify's API and the pages."""

from moatcheck.service.web.app import create_app

__all__ = ["create_app"]
