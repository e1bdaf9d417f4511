"""The HTTP routes, the pages and the command line."""
