"""The only writers of logs."""
