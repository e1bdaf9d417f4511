"""A published draft as files, which are kept so that its page can be written again."""

from dataclasses import replace

from domain.errors import UnusableInput
from domain.record.model import quoted
from replay.aar.options import ReportOptions
from replay.commentary.pictures import reencoded
from replay.export.formats import Files
from replay.log.files import open_file
from replay.log.store import Store
from workers.publishing.publications import Publication

TEXT = ""
"""The name of the draft's words, among its pictures."""


def packed(options: ReportOptions) -> Files:
    """The draft's words, and the pictures that they name without their metadata. It is empty if there is no draft."""
    from replay.aar.draft.reading import names_in

    if options.text is None:
        return {}
    files = {}
    for name in sorted(names_in(options.text) & options.pictures.keys()):
        try:
            files[name] = reencoded(options.pictures[name])[0]
        except UnusableInput as fault:
            raise UnusableInput(f"The draft's {quoted(name)} cannot be used. {fault}") from None
    return files | {TEXT: options.text.encode()}


def unpacked(options: ReportOptions, draft: Files) -> ReportOptions:
    pictures = {name: content for name, content in draft.items() if name != TEXT}
    return replace(options, text=draft[TEXT].decode(), pictures=pictures) if draft else options


def stored(store: Store, publication: Publication) -> Files:
    return {name: open_file(store.files, digest).read() for name, digest in publication.draft}
