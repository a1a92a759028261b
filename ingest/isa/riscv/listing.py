"""Listings."""

from typing import Final

from codegendb.ingest.isa.common.listing import ListingRules

LISTING: Final = ListingRules()
