"""Why a ruling went as it did, and whether anything else would have mattered."""
