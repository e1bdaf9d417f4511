"""Whose view of a game a file gives. It is a spectator's unless another is asked for by name."""

from dataclasses import dataclass, replace

from domain.errors import UnusableInput
from replay.commentary.current import archive_seen_by, has_ended, is_personal
from replay.log.archive import Archive
from replay.projection.inherited_secrets import lenders
from replay.projection.untrusted import usable_edition

PERSONAL = "Private: it holds the annotator's private notes, which no ending opens."


@dataclass(frozen=True, kw_only=True)
class Viewpoint:
    seat: str | None = None
    """The seat whose secrets and private notes may appear. ``None`` is a spectator."""
    whole: bool = False
    """Every seat's secrets and private notes appear."""

    @property
    def seats(self) -> list[str] | None:
        """Whose secrets to read from a store. ``None`` is everyone's."""
        return None if self.whole else [self.seat] if self.seat else []

    def of(self, archive: Archive) -> Archive:
        """The archive narrowed to this view. If it holds more than a spectator may see, its ``view`` says so."""
        self._check_seat(archive)
        seen = archive_seen_by(archive, self.seat) if self.hides_part_of(archive) else archive
        # An old fork that is over may still hold the secrets of a parent that is not.
        private = self.seats != [] and (not _has_ended(archive) or lenders(archive.entries))
        notices = [self._notice()] if private else []
        notices += [PERSONAL] if any(map(is_personal, seen.commentary)) else []
        return replace(seen, view=" ".join(notices))

    def hides_part_of(self, archive: Archive) -> bool:
        seats = self.seats
        if seats is None:
            return False
        secrets = any(entry.secret and not entry.seen_by(seats).secret for entry in archive.entries)
        notes = any(comment.private and comment.author not in seats for comment in archive.commentary)
        return any(map(is_personal, archive.commentary)) or ((secrets or notes) and not _has_ended(archive))

    def name(self, stem: str, seen: Archive) -> str:
        """The name, without its ending, for a file that is made from ``seen``."""
        return f"{stem}-{self.seat or 'whole'}-private" if seen.view else stem

    def _notice(self) -> str:
        view = "the whole game, with every seat's" if self.whole else f"{self.seat}'s own view, with that seat's"
        return f"Private: {view} secrets and private notes. Do not share it before the game ends."

    def _check_seat(self, archive: Archive) -> None:
        if self.seat:
            edition = usable_edition(archive.entries[0])
            seats = edition.seats
            if self.seat not in seats:
                raise UnusableInput(f"This game has no seat '{self.seat}'. Choose from {', '.join(seats)}.")


def _has_ended(archive: Archive) -> bool:
    """Whether the game is over. False if its rules raise, so that it still exports and gives nothing away."""
    try:
        return has_ended(archive.entries)
    except Exception:
        return False
