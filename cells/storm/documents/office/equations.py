"""An Office equation on one line, as people type it: `(a+b)/2`, `x^2`, `√(n)`."""

from collections.abc import Callable

from cells.storm.documents.office.package import Element, find, name_of, value_of

_FORMS = {
    "f": "{num}/{den}",
    "sSup": "{e}^{sup}",
    "sSub": "{e}_{sub}",
    "sSubSup": "{e}_{sub}^{sup}",
    "limLow": "{e}_{lim}",
    "limUpp": "{e}^{lim}",
}


def equation(element: Element, run_text: Callable[[Element], str]) -> str:
    def whole(part: Element) -> str:
        return "" if part is None else equation(part, run_text)

    def term(name: str) -> str:
        text = whole(part := find(element, name))
        is_bracketed = part is not None and [*map(name_of, part)] in (["d"], ["d", "ctrlPr"])
        is_one = not text or len(text) == 1 or text.replace(".", "").isdigit() or text.isalpha()
        return text if is_bracketed or is_one else f"({text})"

    def setting(path: str, default: str) -> str:
        return default if (value := value_of(element, path)) is None else value

    def each(name: str) -> list[str]:
        return [whole(part) for part in element.iterchildren(f"{{*}}{name}")]

    match name := name_of(element):
        case "r":
            return run_text(element)
        case "d":
            inside = setting("dPr/sepChr", "|").join(each("e"))
            return setting("dPr/begChr", "(") + inside + setting("dPr/endChr", ")")
        case "rad":
            return f"{term('e')}^(1/{term('deg')})" if term("deg") else f"√({whole(find(element, 'e'))})"
        case "nary":
            limits = "".join(mark + term(part) for mark, part in (("_", "sub"), ("^", "sup")) if term(part))
            return f"{setting('naryPr/chr', '∫')}{limits} {term('e')}"
        case "func":
            return f"{whole(find(element, 'fName'))} {term('e')}"
        case "acc" | "bar":
            return term("e") + setting("accPr/chr", "\u0302" if name == "acc" else "\u0305")
        case "m":
            return f"[{'; '.join(each('mr'))}]"
        case "mr" | "eqArr" | "oMathPara":
            return ", ".join(each("e") + each("oMath"))
        case _ if name in _FORMS:
            text = _FORMS[name].format_map({name_of(part): term(name_of(part)) for part in element})
            # Beside other terms, 1/2 must not run on into 11/2 or 1/2x.
            has_neighbours = sum(not name_of(other).endswith("Pr") for other in element.getparent()) > 1
            return f"({text})" if name == "f" and has_neighbours else text
    return "".join(map(whole, element))
