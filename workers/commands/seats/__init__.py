"""Tokens: who holds one, joining, replacing one, and retrying a request that gives one."""
