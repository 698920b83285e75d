"""One person's phone, driven by what they see and tap."""

import re

from playwright.sync_api import expect

DOUBLE_TAP_MS = 400
UNDER_A_TOAST = """control => {
    const {x, y, width, height} = control.getBoundingClientRect();
    return !!document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#toasts");
}"""


class Phone:
    def __init__(self, browser, link):
        context = browser.new_context(
            viewport={"width": 360, "height": 740},
            has_touch=True,
            is_mobile=True,
            reduced_motion="reduce",
        )
        self.page, self.faults = context.new_page(), []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._listen)
        self.page.goto(link)
        self.page.wait_for_url(lambda url: "/join" not in url)
        self.dialog = self.page.locator("dialog")
        self._last_tap = None

    def _listen(self, message):
        if "Content Security Policy" in message.text or "status of 500" in message.text:
            self.faults.append(message.text)

    @property
    def front(self):
        return self.dialog if self.dialog.is_visible() else self.page.locator("body")

    def control(self, name, within=None):
        within, begins = within or self.front, re.compile(rf"^{re.escape(name)}(?!\w)")
        kinds = [within.get_by_role(role, name=begins) for role in ("button", "link", "switch")]
        return kinds[0].or_(kinds[1]).or_(kinds[2]).first

    def tap(self, name, within=None):
        """As a person does who means it: never so soon after the last as to be a double tap."""
        control = self.control(name, within)
        if control.get_attribute("data-save") is not None:
            self.read_the_preview()
        self.touch(control)

    def touch(self, control):
        control.scroll_into_view_if_needed()
        if control.evaluate(UNDER_A_TOAST):
            self.page.locator("#toasts").dispatch_event("click")
        box = control.bounding_box()
        place = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if self._last_tap and abs(place - self._last_tap) < 30:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        control.tap()
        self._last_tap = place

    def read_the_preview(self):
        self.dialog.locator("[data-save=unread], [data-save]:not([aria-disabled])").wait_for()
        self.dialog.evaluate("dialog => dialog.scrollTo(0, dialog.scrollHeight)")
        expect(self.dialog.locator("[data-save]")).to_be_enabled()

    def unfold(self, summary):
        self.touch(self.front.locator("summary", has_text=summary).first)

    def open(self, name, within=None):
        self.tap(name, within)
        expect(self.dialog).to_be_visible()

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.front.locator(f'[name="{name}"]:visible').last
            if field.evaluate("field => field.matches('select')"):
                field.select_option(value)
            else:
                field.fill(str(value))

    def submit(self, name, /, **fields):
        self.fill(**fields)
        self.tap(name, self.dialog.locator("footer"))

    def close(self):
        self.tap("Close", self.dialog)
        expect(self.dialog).to_be_hidden()

    def go(self, tab):
        with self.page.expect_navigation():
            self.tap(tab, self.page.get_by_label("Screens", exact=True))

    def follow(self, name):
        with self.page.expect_navigation():
            self.tap(name, self.page.locator("main"))

    def sees(self, text, where="body"):
        expect(self.page.locator(where).first).to_contain_text(text, use_inner_text=True)

    def does_not_see(self, text, where="main"):
        expect(self.page.locator(where).first).not_to_contain_text(text, use_inner_text=True)

    def fits(self):
        return self.page.evaluate(
            "[document.documentElement, dialog].every(e => e.scrollWidth <= 360)"
        )
