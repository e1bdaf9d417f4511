"""Splits a request's body into its files. A job does this, so that the server parses no upload."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO

from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser

from domain.errors import UnusableInput

MOST_FILES = 1000
MOST_FIELD_BYTES = 2**20
LONGEST_NAME = 200
"""A longer name keeps its end."""
UNNAMED = "upload"
NOT_FILES = "A form holds files, as from 'curl -F files=@NAME', and no other field but 'choices'."


@dataclass(frozen=True)
class Sent:
    files: Sequence[tuple[str, IO[bytes]]]
    """Each with the name that its sender gave it. None has a name on the disk, so no crash can leave one behind."""
    choices: str = ""
    """The form's field of that name."""

    def digest(self) -> str:
        """The same for the same files and choices, whatever boundary the form was sent with."""
        whole = sha256(self.choices.encode())
        for name, file in self.files:
            whole.update(f"\0{name}\0".encode())
            file.seek(0)
            while chunk := file.read(2**20):
                whole.update(chunk)
        return whole.hexdigest()


@contextmanager
def parted(body: IO[bytes], boundary: str | None) -> Iterator[Sent]:
    """The files of a form with this boundary, or with none the body as one file."""
    if boundary is None:
        yield Sent([(UNNAMED, body)])
        return
    with _form(body, boundary) as sent:
        if not sent.files:
            raise UnusableInput(NOT_FILES)
        yield sent


@contextmanager
def described(body: IO[bytes], boundary: str | None) -> Iterator[Sent]:
    """Split a form that must have choices, and may have no file. With no boundary, the body is those choices."""
    if boundary is not None:
        with _form(body, boundary) as sent:
            if len(dict(sent.files)) < len(sent.files):
                raise UnusableInput("Two of the files have the same name. Rename one.")
            yield sent
        return
    if len(choices := body.read(MOST_FIELD_BYTES + 1)) > MOST_FIELD_BYTES:
        raise UnusableInput("The JSON may have 1 MiB. Send pictures as the files of a form.")
    try:
        text = choices.decode()
    except UnicodeDecodeError:
        raise UnusableInput("The body must be JSON in UTF-8, or a form with the JSON in its field 'choices'.") from None
    yield Sent([], text)


@contextmanager
def _form(body: IO[bytes], boundary: str) -> Iterator[Sent]:
    with ExitStack() as stack:
        parser = MultiPartParser(
            lambda *_, **__: stack.enter_context(TemporaryFile()),
            max_form_memory_size=MOST_FIELD_BYTES,
            max_form_parts=MOST_FILES + 1,
        )
        try:
            fields, files = parser.parse(body, boundary.encode(), None)
        except RequestEntityTooLarge:
            raise UnusableInput(f"A form may have {MOST_FILES:,} files, and 1 MiB of choices. Send a zip.") from None
        except ValueError:
            raise UnusableInput("The form is cut short, or is not multipart/form-data. Send it again.") from None
        if set(fields) - {"choices"}:
            raise UnusableInput(NOT_FILES)
        named = [(_shown(file.filename or ""), file.stream) for _, file in files.items(multi=True)]
        yield Sent(named, fields.get("choices", ""))


def _shown(name: str) -> str:
    """A sender's name for a file, fit to be shown and stored. Nothing is ever opened by it."""
    return "".join(filter(str.isprintable, name.replace("\\", "/")))[-LONGEST_NAME:].strip("./ ") or UNNAMED
