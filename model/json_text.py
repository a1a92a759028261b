"""JSON as it is stored and as the views show it."""

import json
from typing import Final

compact_json: Final = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
