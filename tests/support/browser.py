"""Drives the sandbox's page in Chromium, by what a person sees.

async with open_page(sandbox.url) as slack:
    await slack.send("/hyperactive promise send the deck by Friday")
    await slack.move_clock("+1 week")
    await slack.tap("Done", within=await slack.wait_for("deck"))
"""

import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.waiting import PATIENCE

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}

_TIMEOUT = PATIENCE * 2000
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium would load pages for its own toolbar, which takes longer than most of these tests.
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
]


@asynccontextmanager
async def open_page(url, *, phone=False, scale=1):
    """The page, as Ada in her DM with the bot. Skips where there is no Chromium; fails on a script error."""
    async with async_playwright() as playwright:
        on_path = (
            shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        )
        executable = on_path or playwright.chromium.executable_path
        if not Path(executable).exists():
            pytest.skip("No Chromium: install it, or run `playwright install chromium`.")
        browser = await playwright.chromium.launch(executable_path=executable, args=_QUIET)
        try:
            viewport = PHONE if phone else DESKTOP
            page = await browser.new_page(viewport=viewport, has_touch=phone, device_scale_factor=scale)
            page.set_default_timeout(_TIMEOUT)
            errors = []
            page.on("pageerror", lambda error: errors.append(error.stack))
            await page.goto(url)
            await page.get_by_role("timer").filter(has_text=" in ").wait_for()
            yield SandboxPage(page)
            assert not errors, errors
        finally:
            await browser.close()


class SandboxPage:
    """`page` is Playwright's own. The other attributes are locators, to give as `within` or to `expect`."""

    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log", name="Messages").get_by_role("article")
        self.thread = page.get_by_role("complementary", name="Thread")
        self.home = page.get_by_role("region", name="App Home")
        self.modal = page.get_by_role("dialog")
        self.notices = page.locator("#notices").get_by_role("alert")
        self.sidebar = page.get_by_role("navigation", name="Sidebar")
        self.composer = page.get_by_role("textbox", name=re.compile("^Message "))

    async def send(self, typed):
        """Types in the open conversation, and returns once the bot has acknowledged a command."""
        await self._enter(self.composer, typed)

    async def reply(self, typed):
        await self._enter(self.thread.get_by_role("textbox", name="Reply…"), typed)

    async def wait_for(self, words, *, within=None):
        """The last message with these words: in the open conversation, or `within` the thread."""
        messages = within.get_by_role("article") if within else self.messages
        message = messages.filter(has_text=words).last
        await message.wait_for()
        return message

    async def see(self, words, *, within=None):
        await expect(within or self.page.get_by_role("main")).to_contain_text(words, timeout=_TIMEOUT)

    async def tap(self, label, *, within=None, near=None):
        """Taps the last button with this label or, with `near`, the first one from those words on."""
        scope = within or self.page.get_by_role("main")
        if near is None:
            await scope.get_by_role("button", name=label, exact=True).last.click()
            return
        start = scope.locator(".block", has_text=near).first
        onwards = start.locator("xpath=self::* | following-sibling::*")
        await onwards.get_by_role("button", name=label, exact=True).first.click()

    async def choose(self, option, *, within=None, near=None):
        """Picks from an overflow menu."""
        await self.tap("More options", within=within, near=near)
        await self.page.get_by_role("menuitem", name=option).click()

    async def confirm(self, label):
        await self.tap(label, within=self.page.get_by_role("alertdialog"))

    async def shortcut(self, name, message):
        await self.tap("More actions", within=message)
        await self.page.get_by_role("menuitem", name=name).click()

    async def react(self, name, message):
        await self.tap("Add reaction", within=message)
        await self.page.get_by_role("menuitem", name=name).click()

    async def open_thread(self, message):
        await self.tap("Reply in thread", within=message)

    async def submit(self, values=None):
        """Fills in the modal by label and submits it. A list ticks boxes; a Path is uploaded."""
        for label, value in (values or {}).items():
            await self._fill(self.modal.get_by_label(label, exact=True), value)
        async with self._acting("submit"):
            await self.modal.locator("footer .primary").click()

    async def move_clock(self, step):
        """One of "+5 min", "+1 hour", "Next morning", "+1 day", "+1 week" and "+1 month"."""
        async with self._acting("clock"):
            await self.page.get_by_role("button", name=step, exact=True).click()

    async def open(self, name):
        """Opens a conversation from the sidebar: "general", "Ben", "Cellbot"."""
        await self._show_sidebar()
        await (
            self.page.locator("#places").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).click()
        )

    async def open_dm(self):
        await self.open("Cellbot")

    async def open_home(self):
        await self.open("App Home")
        await self.home.locator(".blocks").wait_for()

    async def switch_user(self, name):
        await self._show_sidebar()
        people = self.page.locator("#people")
        await people.get_by_role("button", name=name).click()
        await people.locator("[aria-pressed=true]", has_text=name).wait_for(state="attached")

    async def toggle_dnd(self):
        await self._show_sidebar()
        async with self._acting("dnd"):
            await self.page.get_by_role("switch", name="Do Not Disturb").click()

    async def screenshot(self, path):
        await self.page.mouse.move(0, 0)
        await self.page.screenshot(path=path)

    def _acting(self, act):
        return self.page.expect_response(lambda response: response.url.endswith(f"/{act}"))

    async def _enter(self, box, typed):
        await box.fill(typed)
        async with self._acting("send"):
            await box.press("Enter")

    async def _show_sidebar(self):
        if not await self.sidebar.is_visible():
            await self.page.get_by_role("button", name="Show the sidebar").click()

    async def _fill(self, control, value):
        tag = await control.evaluate("element => element.localName")
        if isinstance(value, Path):
            await control.set_input_files(value)
        elif tag == "select":
            await control.select_option(label=value)
        elif tag == "div":
            for label in value if isinstance(value, list) else [value]:
                await control.get_by_label(label).check()
        else:
            await control.fill(value)
