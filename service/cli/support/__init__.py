"""What the commands share: options, files and printing."""
