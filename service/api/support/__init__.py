"""What the routes share: access, request schemas, sending commands, limits and errors."""
