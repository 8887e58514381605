"""Rich text. striprtf reads it, once the struck and hidden text, which it would keep, has been cut out."""

from collections.abc import Iterator

from striprtf.striprtf import PATTERN, destinations, remove_pict_groups, rtf_to_text, specialchars

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings
from cells.storm.documents.plain_text import single_spaced

_UNSEEN = {"strike": STRUCK, "striked": STRUCK, "deleted": STRUCK, "v": HIDDEN}
_BREAKS = ("par", "sect", "page", "cell", "nestcell", "row", "\n", "\r")
_NOT_BODY = "not body"


def read(data: bytes, findings: Findings) -> Iterator[str]:
    markup = remove_pict_groups(data[data.index(b"{") :].decode("cp1252", "replace"))
    text = rtf_to_text("".join(_seen(markup, findings)), errors="replace")
    # RTF writes a character such as an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    for line in text.splitlines():
        yield single_spaced(f"| {line.replace('|', ' | ')}" if line.endswith("|") else line)


def _seen(markup: str, findings: Findings) -> Iterator[str]:
    groups: list[set[str]] = [set()]
    for token in PATTERN.finditer(markup):
        word, argument, code, symbol, brace, character = token.groups()
        effects = groups[-1]
        if brace == "{":
            groups.append(set(effects))
        elif brace == "}" and len(groups) > 1:
            groups.pop()
        elif symbol == "*" or word in destinations:
            effects.add(_NOT_BODY)
        elif word == "plain":
            effects &= {_NOT_BODY}
        elif word in _UNSEEN or word == "super":
            (effects.discard if argument == "0" else effects.add)(word)
        elif word == "nosupersub":
            effects.discard("super")
        elif effects and _NOT_BODY not in effects and (word or symbol) not in _BREAKS:
            is_text = code or character or word == "u" or (word or symbol) in specialchars
            if is_text and (unseen := effects & _UNSEEN.keys()):
                findings.leave_out(_UNSEEN[min(unseen)])
                yield "{}"  # Ends the control word before it.
                continue
            if "super" in effects and character:
                effects.discard("super")
                yield "^" if character.isdigit() else ""  # 10² is not 102.
        yield token[0]
