"""Runs jobs in child processes, at low priority, so that one which dies or takes all memory fails alone.

The server sends a pickled call with a folder for its temporary files and the size of its source, and then the
source's bytes. The child answers with pickled messages: any number of ``progress``, ``output`` and ``alive``, and
one that says how the job ended. After ``large``, it waits for a byte that lets it decode a large picture.
"""
