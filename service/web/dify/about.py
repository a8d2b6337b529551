"""What a Dify client asks about the application before it runs it."""

from typing import Any

from fastapi import APIRouter

from moatcheck.service.web.requests import AppSettings

NAME = "moatcheck"
DESCRIPTION = "Check an equity analyst's report against SEC filings."

router = APIRouter()


@router.get("/v1/info")
def get_info() -> dict[str, Any]:
    return {
        "name": NAME,
        "description": DESCRIPTION,
        "tags": [],
        "mode": "workflow",
        "author_name": NAME,
    }


@router.get("/v1/site")
def get_site() -> dict[str, Any]:
    return {
        "title": NAME,
        "description": DESCRIPTION,
        "icon_type": "emoji",
        "icon": "🏰",
        "icon_background": "#FFFFFF",
        "icon_url": None,
        "copyright": None,
        "privacy_policy": None,
        "custom_disclaimer": None,
        "default_language": "en-US",
        "show_workflow_steps": True,
    }


@router.get("/v1/meta")
def get_meta() -> dict[str, Any]:
    return {"tool_icons": {}}


@router.get("/v1/parameters")
def get_parameters(settings: AppSettings) -> dict[str, Any]:
    """The workflow's inputs, from which a Dify client draws its form."""
    document = {"allowed_file_types": ["document"], "allowed_file_upload_methods": ["local_file"]}
    return {
        "user_input_form": [
            {"file": {"variable": "report", "label": "Report", "required": True, **document}},
            {"text-input": {"variable": "ticker", "label": "Ticker", "required": False}},
            {
                "file-list": {
                    "variable": "filings",
                    "label": "Filings",
                    "required": False,
                    **document,
                }
            },
        ],
        "system_parameters": {"file_size_limit": settings.max_upload_mb},
    }
