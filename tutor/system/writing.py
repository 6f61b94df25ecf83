"""Every write to a file."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tutor.model.errors import InputError
from tutor.system.files import file_name


def refuse_unwritable(file: Path) -> None:
    """Say so before a long run, and not after it."""
    name, real = file_name(file), file.resolve()
    if real.exists() and not real.is_file():
        raise InputError(f"cannot write {name}: it is not a plain file; name one")
    if not real.parent.is_dir():
        raise InputError(f"cannot write {name}: its folder does not exist; create it first")
    if not all(os.access(path, os.W_OK) for path in (real, real.parent) if path.exists()):
        raise InputError(f"cannot write {name}: permission denied; choose another place")


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until every one's new contents are safely on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for file, content in contents.items():
            real = file.resolve()  # a link stays a link
            real.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[real] = real.with_name(f".{os.urandom(8).hex()}.tmp")
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if real.exists():
                shutil.copymode(real, draft)
        for file, draft in drafts.items():
            os.replace(draft, file)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"cannot write {file_name(file)}: {cause}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
