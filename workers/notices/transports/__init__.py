"""The ways in which a message leaves this server."""
