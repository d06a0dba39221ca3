import re

from inkmatch.web import app, catalogue

SCRIPTS = "".join(path.read_text("utf-8") for path in app.STATIC.rglob("*.js"))


def own(language):
    found = catalogue.messages(language).items()
    return {code.removeprefix("pages-"): pattern for code, pattern in found if code.startswith("pages-")}


def test_the_pages_use_each_of_their_messages_and_lack_none():
    assert set(re.findall(r'\bt\(\s*"([a-z-]+)"', SCRIPTS)) <= set(own("en"))
    literals = set(re.findall(r'"([a-z-]+)"', SCRIPTS))
    families = (*re.findall(r"\bt\(`([a-z-]+-)\$", SCRIPTS), *re.findall(r'\bterm\(\s*"([a-z-]+)"', SCRIPTS))
    assert [code for code in own("en") if code not in literals and not code.startswith(families)] == []


def test_each_has_its_spanish_with_the_same_parameters():
    english, spanish = (
        {code: set(re.findall(r"'variable': '(\w+)'", str(pattern))) for code, pattern in own(language).items()}
        for language in ("en", "es")
    )
    assert len(english) > 400 and english == spanish


def test_no_page_tells_its_reader_to_run_a_command():
    assert not re.search(r"`|inkmatch \w|--\w", str(own("en")) + str(own("es")))
