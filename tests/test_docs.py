import doctest
import re
import shlex
from pathlib import Path

import pytest

import tutor
from tutor.cli import COMMANDS as NAMES
from tutor.cli import run
from tutor.explain import JOINT_IDEAS
from tutor.explain.ideas import IDEAS

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


COMMANDS = re.findall(r"^suit-tutor .*", "".join(blocks(README, "sh")), re.MULTILINE)
COMMANDS += re.findall(
    r"^    (suit-tutor (?:solve|combine|femkort|schnapsen) [^[\n]*)$", MANUAL, re.M
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_examples_give_what_they_show(page):
    examples = "\n".join(blocks(page.read_text(encoding="utf-8"), "python"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("shown", blocks(MANUAL, "console"), ids=lambda shown: shown.split("\n")[0])
def test_the_page_shows_what_the_command_prints(shown, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    command, _, expected = shown.partition("\n")
    assert run(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == expected


@pytest.mark.parametrize("command", COMMANDS)
def test_the_other_commands_answer(command, capsys):
    assert run(shlex.split(command, comments=True)[1:]) == 0
    assert capsys.readouterr().out


def test_ci_runs_the_readmes_test_command():
    (commands,) = [block for block in blocks(README, "sh") if block.endswith("pytest\n")]
    assert f"\n{commands}" in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_commands_for_windows_are_the_first_ones_in_its_spelling():
    spelt = blocks(README, "sh")[0].replace("python3", "py")
    assert blocks(README, "powershell") == [spelt.replace(".venv/bin/", ".venv\\Scripts\\")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_has_what_powershell_5_refuses(page):
    refused = r"&&|\|\|| \\$|\b[A-Z_]+=\S+ (?:py|suit-tutor)|suit-tutor [^`\n]* < "
    assert re.findall(refused, page.read_text(encoding="utf-8"), re.MULTILINE) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[1:] if f"]({p.relative_to(ROOT).as_posix()})" not in README] == []


def test_the_source_names_only_pages_that_exist():
    files = [*ROOT.glob("t*/**/*.py"), *ROOT.glob("reports/**/*.js")]
    named = {n for file in files for n in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("command", NAMES)
def test_every_option_is_shown(command, capsys):
    run([command, "--help"])
    options = set(re.findall(r"^  (--[\w-]+)", capsys.readouterr().out, re.MULTILINE))
    assert options and options <= set(re.findall(r"--[\w-]+", MANUAL))


def test_every_public_name_and_kind_of_reason_is_shown():
    assert [name for name in tutor.__all__ if not re.search(rf"[`.]{name}`", MANUAL)] == []
    assert [idea.name for idea in IDEAS if not re.search(rf"(\| |`){idea.name}[ `]", MANUAL)] == []
    assert [kind for kind in JOINT_IDEAS if f"`{kind}`" not in MANUAL] == []
