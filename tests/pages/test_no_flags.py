from tests.test_mentions import FLAG, shown


def test_the_course_names_no_flag_and_no_command(course):
    pages = {page.name: page.read_text("utf-8") for page in course.rglob("*.html")}
    assert any("You can manage with" in page for page in pages.values())
    assert [(name, flag) for name in pages for flag in FLAG.findall(shown(pages[name]))] == []
