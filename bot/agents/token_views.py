"""How tokens look in Slack: the list, the form, and the one showing of a secret."""

import json

from bot.hyperactive.forms.inputs import checkboxes
from bot.hyperactive.items.wording import joined, moment
from bot.slack.blocks import (
    Block,
    View,
    button,
    confirmation,
    context,
    divider,
    form_field,
    modal,
    option,
    section,
    select,
    text_box,
)
from bot.slack.message import Message
from bot.slack.text import escape
from cells.actions.agents.tokens import IssuedToken, TokenList
from storage.tables.agents import FrozenToken

OPEN = "agents.tokens"
FORM = "agents.new_token"
REVOKE = "agents.revoke"
TITLE = "Tokens for agents"
ONLY_ASKS = "ask"
POWERS = {False: "Acts as you", True: "Can only ask you"}
MAY_SETTLE = "May mark its cards low stakes"
IS_OFF = "Agents can't connect here yet. Whoever runs Cellbot can turn that on."


def issued_message(issued: IssuedToken, url: str) -> Message:
    token, header = issued.token, f"Bearer {issued.secret}"
    server = {"type": "http", "url": url, "headers": {"Authorization": header}}
    lines = {
        "In a shell or CI": f"export CELLBOT_AGENT_URL={url}\nexport CELLBOT_AGENT_TOKEN={issued.secret}\n"
        'cellbot ask "Deploy 1.4?" && ./deploy',
        "Claude Code": f"claude mcp add --scope user --transport http cellbot {url} "
        f'--header "Authorization: {header}"',
        "Claude Desktop's `claude_desktop_config.json`, with Node.js installed": json.dumps(
            {"mcpServers": {"cellbot": _through_mcp_remote(url, header)}}
        ),
        "Codex, with the variables above": f"codex mcp add cellbot --url {url} "
        "--bearer-token-env-var CELLBOT_AGENT_TOKEN",
        "Cursor's `mcp.json` (in VS Code's, the first key is `servers`)": json.dumps(
            {"mcpServers": {"cellbot": server}}
        ),
    }
    end = f"Expires {moment(token.expires_at, issued.hours)}" if token.expires_at else "No expiry"
    blocks = [
        section(
            f"🔑 *{escape(token.name)}* is ready. Copy it now: I can't show it again.\n```{issued.secret}```"
        ),
        context(joined(_powers_of(token), end)),
        *(section(f"{client}:\n```{escape(line)}```") for client, line in lines.items()),
    ]
    return Message("Your new token", blocks)


def _through_mcp_remote(url: str, header: str) -> dict[str, object]:
    """Claude Desktop's file takes no URL. On Windows it cuts an argument at a space, hence `env`."""
    plain = ["--allow-http"] if url.startswith("http:") else []
    arguments = ["-y", "mcp-remote", url, *plain, "--header", "Authorization:${CELLBOT_AUTHORIZATION}"]
    return {"command": "npx", "args": arguments, "env": {"CELLBOT_AUTHORIZATION": header}}


def list_message(held: TokenList, lead: str = "") -> Message:
    rows = [_row(token, held) for token in held.tokens]
    none = section(
        "You have no tokens. With one, an agent or a script can ask you here and wait for your tap."
    )
    return Message(lead or TITLE, [*([section(lead)] if lead else []), *(rows or [none])])


def tokens_modal(held: TokenList, can_connect: bool, lead: str = "") -> View:
    listed = list_message(held, lead).blocks
    if not can_connect:
        return modal(TITLE, [*listed, context(IS_OFF)])
    powers = [option(POWERS[True], ONLY_ASKS), option(POWERS[False], "all")]
    fields = [
        form_field(
            "name", "Name of a new token", text_box(placeholder="deploy-ci"), hint="Its cards show it."
        ),
        form_field("powers", "What it may do", select("Pick one", powers, initial=ONLY_ASKS)),
        form_field(
            "settling",
            "Settling",
            checkboxes({"yes": MAY_SETTLE}),
            optional=True,
            hint="If you don't answer such a card, and it looks harmless, I go with its recommendation.",
        ),
        form_field("expires", "Expires", text_box(placeholder="in 30 days"), optional=True),
    ]
    return modal(TITLE, [*listed, divider(), *fields], FORM, "Make a token")


def revoked_line(token: FrozenToken) -> str:
    return f"🚫 *{escape(token.name)}* is revoked."


def _powers_of(token: FrozenToken) -> str:
    return joined(POWERS[token.only_asks], MAY_SETTLE if token.may_settle else None)


def _row(token: FrozenToken, held: TokenList) -> Block:
    end = token.expires_at
    facts = joined(
        _powers_of(token),
        f"{'Expired' if end <= held.now else 'Expires'} {moment(end, held.hours)}" if end else None,
        f"Last used {moment(token.used_at, held.hours)}" if token.used_at else "Never used",
    )
    sure = confirmation("Revoke this token?", "Whatever uses it stops working at once.", "Revoke")
    return section(
        f"🔑 *{escape(token.name)}*\n{facts}", button("Revoke", REVOKE, str(token.id), "danger", sure)
    )
