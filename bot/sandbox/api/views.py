"""views.* and blocks.validate."""

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.blockkit.blocks import controls_of
from bot.sandbox.blockkit.surfaces import accept_blocks, accept_view
from bot.sandbox.views import View
from bot.sandbox.wire import ApiError, Json
from bot.sandbox.workspace import Workspace


def accept_modal(workspace: Workspace, view: object) -> Json:
    modal = accept_view(view, "modal", workspace.files)
    if any(control["type"] == "file_input" for block in modal["blocks"] for control in controls_of(block)):
        workspace.app.require("files:read")
    return modal


def open_modal(workspace: Workspace, args: ApiArguments) -> Json:
    modal = accept_modal(workspace, args.parsed("view"))
    trigger = workspace.triggers.use(args.required("trigger_id"))
    workspace.views.close_all(trigger.user)
    return {"view": workspace.views.push(trigger.user, modal).to_wire()}


def push(workspace: Workspace, args: ApiArguments) -> Json:
    modal = accept_modal(workspace, args.parsed("view"))
    trigger = workspace.triggers.use(args.required("trigger_id"))
    if not trigger.in_modal or not workspace.views.modals(trigger.user):
        raise ApiError("invalid_trigger_id", "views.push needs a trigger from inside an open modal")
    return {"view": workspace.views.push(trigger.user, modal).to_wire()}


def update(workspace: Workspace, args: ApiArguments) -> Json:
    external_id = args.text("external_id")
    view = workspace.views.with_external_id(external_id) if external_id else None
    view = view or workspace.views.get(external_id or args.required("view_id"))
    _check_hash(view, args)
    if view.definition["type"] == "home":
        definition = accept_view(args.parsed("view"), "home", workspace.files)
    else:
        definition = accept_modal(workspace, args.parsed("view"))
    return {"view": workspace.views.update(view, definition).to_wire()}


def publish(workspace: Workspace, args: ApiArguments) -> Json:
    if not workspace.app.has_home:
        raise ApiError("not_enabled", "the manifest does not turn on the Home tab")
    person = workspace.directory.person(args.required("user_id"))
    home = accept_view(args.parsed("view"), "home", workspace.files)
    if shown := workspace.views.home(person.id):
        _check_hash(shown, args)
    return {"view": workspace.views.publish(person.id, home).to_wire()}


def validate(workspace: Workspace, args: ApiArguments) -> Json:
    if sum(map(args.has, ("blocks", "message", "view"))) != 1:
        raise ApiError("invalid_arguments", "give one of blocks, message and view")
    if view := args.parsed("view"):
        accept_view(view, "home" if view.get("type") == "home" else "modal", workspace.files)
    else:
        message = args.parsed("message") or {"blocks": args.parsed("blocks")}
        accept_blocks(message.get("blocks", []), workspace.files)
    return {}


def _check_hash(view: View, args: ApiArguments) -> None:
    if args.text("hash") not in ("", view.hash):
        raise ApiError("hash_conflict", "the view has changed since that hash")
