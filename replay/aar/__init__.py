"""After-action reports: one document, built from the log, and a small writer for each format."""
