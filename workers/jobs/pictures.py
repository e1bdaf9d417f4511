"""The job that decodes a picture for a note."""

from replay.commentary.pictures import reencoded
from workers.jobs.work import Work


def shrink_picture(work: Work, content: bytes) -> tuple[bytes, str]:
    return reencoded(content)
