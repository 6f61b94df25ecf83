"""`python -m tutor.endgames.composer`."""

from runpy import run_module

if __name__ == "__main__":
    run_module("tutor.tools.compose_endings", run_name="__main__", alter_sys=True)
