"""Failed calls, in words for people."""

import re
from typing import NamedTuple

from pydantic_ai import exceptions

from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.chat_models.ollama import PromptTooLong
from cells.kit.errors import Refusal
from cells.kit.remedies import remedy

DETAIL_LIMIT = 240
SEE_DOCTOR = "Check the model settings with cellbot doctor."
TRY_AGAIN = "Try again. If it lasts, tell whoever runs Cellbot."
LOOKS_LIKE_A_SECRET = re.compile(r"\bBearer\s+\S+|\b(?:sk-|AIza)[\w*.-]{6,}|(?<=://)[^/\s@]+(?=@)")
# The library knows the hosted vendors' words for this, but not those of llama.cpp or LM Studio.
SAYS_TOO_LONG = re.compile(
    r"context.(?:length|size|window)|(?:prompt|input) is too long|too many tokens", re.IGNORECASE
)
SAYS_NO_TOOLS = re.compile(r"\btools?(?:\b|_choice)|function.call", re.IGNORECASE)


class Failure(NamedTuple):
    error: str
    hint: str


def is_too_long(error: BaseException) -> bool:
    """Whether the request would not fit the model's context."""
    if isinstance(error, exceptions.ModelContextWindowExceededError):
        return True
    if isinstance(error, exceptions.ModelHTTPError) and error.status_code == 413:
        return True
    return _is_rejection_that_says(SAYS_TOO_LONG, error)


def refuses_tools(error: BaseException) -> bool:
    return _is_rejection_that_says(SAYS_NO_TOOLS, error)


def _is_rejection_that_says(words: re.Pattern[str], error: BaseException) -> bool:
    """OpenRouter answers 404 when no host of a model can take the request, and llama.cpp may answer 500."""
    if isinstance(error, exceptions.ModelHTTPError) and error.status_code not in {400, 404, 422, 500, 501}:
        return False
    return isinstance(error, exceptions.ModelAPIError) and bool(words.search(_complaint(error)))


def describe_failure(error: BaseException, name: str, endpoint: Endpoint) -> Failure:
    table = f"[providers.{endpoint.provider}]"
    said = _what_the_server_said(error, endpoint.key)
    match error:
        case Refusal():
            return Failure(str(error), remedy(SEE_DOCTOR))
        case TimeoutError() | exceptions.ModelTimeoutError() | exceptions.ModelRequestTimeout():
            return Failure(
                f"{name} did not answer in time.",
                remedy(f"Try again, or raise timeout_seconds in {table}.", TRY_AGAIN),
            )
        case exceptions.ModelConnectionError():
            return Failure(
                f"The connection to {name} failed.",
                remedy("Check that the model's server is up and its address is right.", TRY_AGAIN),
            )
        case exceptions.ModelAuthenticationError():
            # Such a reply often quotes part of the key, so none of it is passed on.
            variable = endpoint.key_variable
            hint = f"Check the key in {variable}." if variable else f"Set api_key_env in {table}."
            return Failure(f"{name} refused access{_status(error)}.", remedy(hint))
        case exceptions.ModelQuotaExceededError():
            return Failure(
                f"The account behind {name} is out of credit{said}.",
                remedy("Top up the model's account, then try again."),
            )
        case exceptions.ModelHTTPError(status_code=429):
            return Failure(
                f"{name} is rate limited{said}.",
                remedy(f"Try again later, or lower calls_in_flight in {table}.", "Try again later."),
            )
        case PromptTooLong():
            setting = f" and context_window in {table}" if endpoint.table.context_window else ""
            return Failure(
                f"The request is too long for {name}: {error.message}.",
                remedy(
                    f"Send less, or raise OLLAMA_CONTEXT_LENGTH where Ollama runs{setting}.", "Send less."
                ),
            )
        case _ if is_too_long(error):
            return Failure(
                f"The request is too long for {name}{said}.",
                remedy(f"Send less, or set context_window in {table}.", "Send less."),
            )
        case exceptions.ModelHTTPError(status_code=404):
            return Failure(
                f"{name} was not found{said}.", remedy("Check the model's name and the provider's address.")
            )
        case exceptions.ModelHTTPError(status_code=status) if status < 500:
            return Failure(
                f"{name} rejected the request{said}.",
                remedy("Check that the model takes the tools and effort sent.", TRY_AGAIN),
            )
        case exceptions.ContentFilterError():
            return Failure(f"{name} declined to answer.", "Put the question another way.")
        case exceptions.UnexpectedModelBehavior():
            return Failure(
                f"{name} sent a reply that could not be used{said}.",
                remedy(
                    "Try again. If it lasts, check the provider's address, or use another model.", TRY_AGAIN
                ),
            )
        case exceptions.ModelAPIError():
            return Failure(f"{name} failed{said}.", "The fault is the provider's. Try again in a while.")
    return Failure(
        f"The call to {name} failed ({type(error).__name__}).",
        remedy("Try again, or run cellbot doctor.", TRY_AGAIN),
    )


def _status(error: BaseException) -> str:
    return f" (HTTP {error.status_code})" if isinstance(error, exceptions.ModelHTTPError) else ""


def _what_the_server_said(error: BaseException, key: str | None) -> str:
    detail = _complaint(error)
    if not detail:
        return _status(error)
    detail = LOOKS_LIKE_A_SECRET.sub("[hidden]", detail.replace(key, "[hidden]") if key else detail)
    return f"{_status(error)}: {detail[:DETAIL_LIMIT].rstrip('.')}"


def _complaint(error: BaseException) -> str:
    body = error.body if isinstance(error, exceptions.ModelAPIError) else None
    return " ".join(_words_in(body).split())


def _words_in(body: object) -> str:
    match body:
        case str():
            return body
        case list():
            return "; ".join(filter(None, map(_words_in, body)))
        case {"loc": [*_, field], "msg": str(fault)}:  # FastAPI, on which many small servers are built.
            return f"{field}: {fault}"
        case dict():
            return _words_in(body.get("message") or body.get("error") or body.get("detail"))
    return ""
