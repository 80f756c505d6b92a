"""Answers GET /hello?name=Ada."""

import json
import os
from typing import Any


def handle(event: dict[str, Any], _context: object) -> dict[str, Any]:
    name = (event.get("queryStringParameters") or {}).get("name", "world")
    return {
        "statusCode": 200,
        "headers": {"content-type": "application/json"},
        "body": json.dumps({"message": f"{os.environ['GREETING']}, {name}!"}),
    }
