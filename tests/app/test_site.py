"""Writing the site. A stand-in does for Pyodide, since nothing is run."""

import json
import shutil

import pytest

from tutor.app.hosting import pyodide
from tutor.cli import run
from tutor.model.errors import InputError
from tutor.system.writing import LISTING, write_site


@pytest.fixture
def stand_in(tmp_path):
    folder = tmp_path / "pyodide"
    folder.mkdir()
    for name in pyodide.NEEDED:
        (folder / name).write_text(f'version = "{pyodide.VERSION}"')
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_site_has_its_licences_and_icons_and_comes_out_the_same_twice(stand_in, tmp_path):
    out = tmp_path / "club" / "tutor"
    command = ["site", "--out", str(out), "--pyodide", str(stand_in)]
    assert run(command) == 0
    first = contents(out)
    assert first["licences.txt"].count(b"Redistribution and use") == 2  # Jinja and MarkupSafe
    assert all(icon["src"] in first for icon in json.loads(first["manifest.webmanifest"])["icons"])
    assert run(command) == 0
    assert contents(out) == first


def test_with_no_npm_and_no_folder_it_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert run(["site", "--out", str(tmp_path / "out")]) == 2
    (said,) = capsys.readouterr().err.splitlines()
    assert "install Node.js" in said and "--pyodide" in said
    assert not (tmp_path / "out").exists()


def test_another_version_of_pyodide_is_refused(stand_in):
    (stand_in / "pyodide.mjs").write_text('version = "0.26.0"')
    with pytest.raises(InputError, match="has another version of Pyodide"):
        pyodide.from_folder(stand_in)


def test_somebody_elses_folder_is_refused(tmp_path):
    (tmp_path / "results.html").write_text("ours")
    with pytest.raises(InputError, match="has other files in it"):
        write_site(tmp_path, {"index.html": b"new"})
    assert contents(tmp_path) == {"results.html": b"ours"}


def test_a_new_edition_replaces_the_old_and_keeps_what_the_club_added(tmp_path):
    write_site(tmp_path, {"app-1/site/a.js": b"old", "index.html": b"old"})
    (tmp_path / "CNAME").write_text("club")
    write_site(tmp_path, {"app-2/a.js": b"new", "index.html": b"new"})
    assert contents(tmp_path) == {"CNAME": b"club", "app-2/a.js": b"new", "index.html": b"new"}
    assert not (tmp_path / "app-1").exists()


def test_an_edited_page_is_not_overwritten(tmp_path):
    write_site(tmp_path, {"index.html": b"old"})
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(InputError, match="has been edited"):
        write_site(tmp_path, {"a.js": b"new", "index.html": b"new"})
    assert contents(tmp_path) == {"index.html": b"edited"}


def test_a_write_that_fails_leaves_the_old_site_whole(tmp_path):
    write_site(tmp_path, {"index.html": b"old"})
    (tmp_path / "app-2").write_text("in the way")
    with pytest.raises(InputError, match="cannot write"):
        write_site(tmp_path, {"index.html": b"new", "app-2/a.js": b"new"})
    assert contents(tmp_path) == {"index.html": b"old", "app-2": b"in the way"}
