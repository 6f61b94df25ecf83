"""The site's first visit, when the connection fails."""

from tutor.app.hosting import site
from tutor.system.writing import write_site


def test_a_broken_download_is_told_tried_again_and_at_last_left_to_the_visitor(
    runtime, host, browser, tmp_path
):
    write_site(tmp_path, site.site(runtime))
    host.cuts_short = (".wasm",)
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(host.address + "#/v1/learn")
        page.get_by_text("The download broke off. Trying again").wait_for()
        page.get_by_role("alert").filter(has_text="check your connection").wait_for()
        page.get_by_role("button", name="Try again").click()
        page.get_by_text("The download broke off. Trying again").wait_for()
        host.cuts_short = ()
        page.get_by_role("heading", name="Playing a suit").wait_for()
        page.get_by_text("It now works offline too").wait_for()
