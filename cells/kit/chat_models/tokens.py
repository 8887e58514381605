"""The size of a text to a model, with no tokenizer at hand."""


def count_tokens(text: str) -> int:
    """An estimate on the high side. Bytes follow tokens across scripts more closely than characters do."""
    return len(text.encode(errors="replace")) * 2 // 7 + 1
