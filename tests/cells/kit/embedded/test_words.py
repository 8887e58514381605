import pytest

from cells.kit.embedded.words import split_words


@pytest.mark.parametrize(
    ("text", "words", "spelt"),
    [
        ("ask <@U12|ben> re #12.", ["ask", "<@U12|ben>", "re", "#12", "."], "ask @sam re #7 ."),
        ("<#C1|eng ops> or #on-call", ["<#C1|eng ops>", "or", "#on-call"], "#general or #general"),
        ("Sam’s don’t 9:30 a:b", ["Sam", "’s", "don’t", "9:30", "a", ":", "b"], "sam 's don't 9:30 a : b"),
        (
            "<https://a.b/c|the doc> https://a.b/c.",
            ["<https://a.b/c|the doc>", "https://a.b/c", "."],
            "http http .",
        ),
        ("a &amp; b\n\n:+1: 👍", ["a", "&amp;", "b", "\n\n", ":+1:", "👍"], "a & b ¶ +1 thumbs up sign"),
        ("\ud83d", ["\ud83d"], "?"),
    ],
)
def test_words_keep_their_place_in_the_text_however_they_are_spelt(text, words, spelt):
    found = split_words(text)
    assert [text[word.start : word.end] for word in found] == words
    assert " ".join(word.spelling for word in found) == spelt
