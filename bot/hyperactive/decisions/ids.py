"""Action and callback ids. Old messages stay tappable, so these never change."""

SHARE = "ha.decision.share"
UNSHARE = "ha.decision.unshare"
SHARE_FORM = "ha.decision.share_form"
PAGE = "ha.decisions.page"
EXPORT = "ha.decisions.export"
FORGET_WITH_LOGS = "ha.forget_with_logs"
