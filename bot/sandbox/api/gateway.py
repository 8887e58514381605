"""What every call passes through: the log, injected faults, the token, the scope and the rate."""

import asyncio
import time
from collections.abc import Callable

from aiohttp import web

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.methods import METHODS, ApiMethod
from bot.sandbox.api.rates import RateLimited, Rates
from bot.sandbox.api.responses import respond
from bot.sandbox.faults import Fault, Faults, PlannedFault
from bot.sandbox.log import ApiCall
from bot.sandbox.wire import ApiError, Json
from bot.sandbox.workspace import Workspace

_RESPONSE_URL = "response_url"
_DEAD_URL = ("invalid_url", "expired_url", "used_url")


class Gateway:
    def __init__(self, workspace: Workspace, faults: Faults, rates: Rates) -> None:
        self._workspace = workspace
        self._faults = faults
        self._rates = rates

    async def call(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        args = await _read_arguments(request)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ") or args.text("token")

        def run() -> Json:
            if name not in METHODS:
                raise ApiError("unknown_method", f"the sandbox has no {name}")
            method = METHODS[name]
            self._authorise(method, token)
            self._rates.spend(name, method.per_minute, args.text("channel"))
            return method.run(self._workspace, args)

        response = await self._serve(request, name, args, run)
        if token == self._workspace.app.bot_token:
            response.headers["x-oauth-scopes"] = ",".join(self._workspace.app.scopes)
        return response

    async def call_response_url(self, request: web.Request) -> web.Response:
        args = await _read_arguments(request)

        def run() -> Json:
            respond(self._workspace, self._workspace.response_urls.use(request.match_info["key"]), args)
            return {}

        return await self._serve(request, _RESPONSE_URL, args, run)

    def _authorise(self, method: ApiMethod, token: str) -> None:
        app = self._workspace.app
        if token not in (app.bot_token, app.app_token):
            raise ApiError("invalid_auth" if token else "not_authed")
        if token == app.bot_token and app.is_revoked:
            raise ApiError("token_revoked")
        if method.takes_app_token != (token == app.app_token):
            raise ApiError("not_allowed_token_type")
        if method.scope:
            app.require(method.scope)

    async def _serve(
        self, request: web.Request, name: str, args: ApiArguments, run: Callable[[], Json]
    ) -> web.Response:
        self._workspace.log.called(ApiCall(name, args.values, time.time()))
        plan = self._faults.draw(name, args.values.get("channel"))
        if plan is None:
            return self._answer(name, run)
        return await self._fail(request, name, plan, lambda: self._answer(name, run))

    def _answer(self, name: str, run: Callable[[], Json]) -> web.Response:
        try:
            return web.json_response({"ok": True, **run()})
        except ApiError as error:
            self._workspace.log.refused(name, error)
            return _refusal(name, error)

    async def _fail(
        self, request: web.Request, name: str, plan: PlannedFault, answer: Callable[[], web.Response]
    ) -> web.Response:
        async def answer_later() -> web.Response:
            await asyncio.sleep(plan.seconds)
            return answer()

        match plan.fault:
            case Fault.DELAY:
                return await answer_later()
            case Fault.RATE_LIMITED:
                return _refusal(name, RateLimited(plan.seconds))
            case Fault.SERVER_ERROR:
                return web.Response(status=503, text="Service Unavailable")
            case Fault.ERROR:
                return _refusal(name, ApiError(plan.error))
            case Fault.ERROR_AFTER_TAKING:
                answer()
                return _refusal(name, ApiError(plan.error))
            case Fault.LOST_REPLY:
                answer()
            case Fault.TAKEN_LATE:
                self._workspace.tasks.start(answer_later())
        if request.transport:
            request.transport.abort()
        return web.Response()


def _refusal(name: str, error: ApiError) -> web.Response:
    if isinstance(error, RateLimited):
        return web.json_response(error.body(), status=429, headers={"Retry-After": str(error.retry_after)})
    if name == _RESPONSE_URL:
        return web.json_response(error.body(), status=404 if error.code in _DEAD_URL else 400)
    return web.json_response(error.body())


async def _read_arguments(request: web.Request) -> ApiArguments:
    if request.content_type != "application/json" or not request.can_read_body:
        return ApiArguments({**request.query, **await request.post()})
    try:
        return ApiArguments({**request.query, **await request.json()})
    except (ValueError, TypeError) as error:
        raise web.HTTPOk(
            text='{"ok": false, "error": "invalid_json"}', content_type="application/json"
        ) from error
