import pytest
from pybtex.database import parse_string

from catlib_book.cited_as import cited_as
from catlib_book.source import Book


def labels(*authors):
    entries = [f"@misc{{k{i}, author={{{a}}}, year=1994}}" for i, a in enumerate(authors)]
    works = parse_string("\n".join(entries).replace("+", "and"), "bibtex").entries
    return [names for names, _ in cited_as(works).values()]


def test_labels_name_as_many_authors_as_it_takes_to_differ():
    assert labels("A + B + C", "A + B", "A") == ["A et al.", "A and B", "A"]
    assert labels("A + B + C + D", "A + E + F") == ["A, B, et al.", "A, E, and F"]
    assert labels("A + B + C + D + E", "A + B + F + D + E")[0] == "A, B, C, et al."


def test_works_that_no_names_can_tell_apart_are_refused():
    with pytest.raises(ValueError, match="1994a"):
        labels("A + B", "A + B")


def test_no_two_works_of_the_book_share_a_label():
    book = Book()
    assert len(set(book.authors_and_years.values())) == len(book.works)
