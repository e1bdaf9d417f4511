"""The job that copies a game for a reader to annotate."""

from msgspec.structs import replace

from domain.record.model import NOTES_AUTHOR
from replay.commentary.current import handed_on
from replay.projection.stored_game import stored_archive
from workers.commands.handler import handle
from workers.commands.messages import Import, unless_refused
from workers.jobs.work import Work


def copy_game(work: Work, game_id: str, command: Import) -> int:
    """Run the command with what a spectator may read of a game, and give the copy's position."""
    seen = stored_archive(work.store, game_id, seats=())
    # Only a record's uploader may work on its notes. Importing hands on those of the annotator.
    commentary = handed_on(seen.commentary, NOTES_AUTHOR)
    command = replace(command, entries=seen.entries, commentary=commentary, pictures_of=game_id, title=seen.title)
    return unless_refused(handle(work.store, command)).position
