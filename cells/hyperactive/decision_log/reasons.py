"""A decision's reasons hold its dissent too, on lines of their own."""

DISSENT = "Dissent: "


def with_dissent(why: str, dissent: str) -> str:
    return "\n".join(filter(None, [why, dissent and DISSENT + " ".join(dissent.split())]))


def why_and_dissent(reasons: str) -> tuple[str, str]:
    lines = reasons.splitlines()
    return (
        "\n".join(line for line in lines if not line.startswith(DISSENT)),
        "\n".join(line.removeprefix(DISSENT) for line in lines if line.startswith(DISSENT)),
    )
