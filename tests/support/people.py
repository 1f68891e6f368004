"""A person's page: its calls made without a browser, and a hand on the mouse in one."""

import base64
import gzip
import json
import re
from itertools import count

from support.serving import http

_names = count()


def replay_at(url):
    """The film and the reasoning in the replay that a page leads to."""
    packed = re.search(r'<script id="film"[^>]*>([^<]+)', http.get(url + "replay").text)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


class PageCalls:
    """The calls that the page makes."""

    def __init__(self, url, client=http):
        self.url, self.client = url, client

    def post(self, name, /, **arguments):
        return self.client.post(f"{self.url}{name}", content=json.dumps(arguments))

    def state(self, **asked):
        return self.post("state", **asked).json()

    def give(self, round, *orders):
        named = {f"order-{next(_names)}": order for order in orders}
        return self.post("give", round=round, orders=named).json()["refusals"]

    def end(self, round, **more):
        assert self.post("end", round=round, **more).json() == {"refusals": []}

    def until(self, condition, reel=0):
        state = self.state(reel=reel)
        while not condition(state):
            state = self.state(reel=reel, stamp=state["stamp"])
        return state

    def play(self, round, *orders, **more):
        """Give orders, end the round, and return the next state."""
        assert self.give(round, *orders) == []
        self.end(round, **more)
        return self.until(lambda state: state["round"] > round or state["end"])


class Hand:
    """It reads the page to find where things are, and acts only with the mouse and the keyboard."""

    def __init__(self, page, url, welcome="Go straight to the battle"):
        self.page = page
        page.goto(url + "?2d")
        self.rest()
        if page.get_by_text(welcome).is_visible():
            page.get_by_text(welcome).click(force=True)

    def rest(self, round=None):
        """Wait until a round is open, or the battle over."""
        number = "" if round is None else f'[data-round="{round}"]'
        self.page.locator(f'body[data-phase="open"]{number}, body[data-phase="over"]').wait_for()

    @property
    def state(self):
        return self.page.evaluate("({...game.state, reels: null, setup: null})")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name, **how):
        """Press a button without Playwright's checks, which wait for frames that a still page never draws."""
        self._await_drawing()  # which may replace the button
        self.page.locator(f'button[aria-label="{name}"]').click(force=True, **how)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def things(self, kind, side=0):
        everything = self.page.evaluate("game.moment.things.map((it) => ({...it, kind: it.kind.name}))")
        return [thing for thing in everything if (thing["kind"], thing["side"]) == (kind, side)]

    def pixel(self, x, y):
        return self._on_page("([x, y]) => game.scene.project({x, y})", [x, y])

    def pixel_of(self, thing):
        """Where it is drawn, which for an aircraft or a unit in a crowd is not where it stands."""
        return self._on_page("(key) => game.pointer.pixelOf(key)", thing["key"])

    def _await_drawing(self):
        self.page.locator("body:not([data-drawing])").wait_for()

    def _on_page(self, find, argument):
        self._await_drawing()
        at, box = self.page.evaluate(find, argument), self.page.locator(".stage").bounding_box()
        return box["x"] + at["x"], box["y"] + at["y"]

    def select(self, *things):
        self.press("Escape")
        self.page.keyboard.down("Shift")
        for thing in things:
            self.page.mouse.click(*self.pixel_of(thing))
        self.page.keyboard.up("Shift")

    def on_minimap(self, x, y, button="left"):
        box = self.page.locator(".minimap").bounding_box()
        width, height = self.page.evaluate("[game.setup.battlefield.width, game.setup.battlefield.height]")
        scale = min(box["width"] / width, box["height"] / height)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(
            middle[0] + (x - width / 2) * scale, middle[1] + (y - height / 2) * scale, button=button
        )

    def end_round(self):
        round = self.state["round"]
        self.press("Space")
        self.rest(round + 1)
