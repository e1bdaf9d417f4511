"""O22: several Ops in one action step."""
