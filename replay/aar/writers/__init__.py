"""A small writer for each format. Each has ``write(document, archive, options, progress)``, which gives its files."""
