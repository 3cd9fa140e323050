import pytest

from catlib_book.execute import execute


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("1; 2", 2),
        ("2  # no more;", 2),
        ("2;", None),
        ("2;  # hidden", None),
        ("x = 'é'; (\n    'é'\n) ;\n# hidden", None),
        ("x = 2", None),
    ],
)
def test_the_last_value_shows_unless_a_semicolon_follows_it(code, shown):
    assert execute(code, {}) == shown
