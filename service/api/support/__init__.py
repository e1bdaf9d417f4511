"""What the routes share: access, request schemas, limits and errors."""
