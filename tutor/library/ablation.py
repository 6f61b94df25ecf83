"""`python -m tutor.library.ablation`."""

from runpy import run_module

if __name__ == "__main__":
    run_module("tutor.tools.ablation", run_name="__main__", alter_sys=True)
