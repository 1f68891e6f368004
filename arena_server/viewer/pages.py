"""The viewer's pages and its script, put together from the files beside this one."""

import posixpath
import re
from pathlib import Path
from typing import Final

from jinja2 import Environment, PackageLoader
from jinja2.utils import htmlsafe_json_dumps

from arena_core.records.identity import labels
from arena_core.records.schema import Record
from arena_core.text import one_line
from arena_server.viewer.cards import Card

WEB: Final = Path(__file__).parent / "web"
BUNDLE: Final = WEB / "vendor" / "three.js"

_TEMPLATES: Final = Environment(
    loader=PackageLoader("arena_server.viewer"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_IMPORT: Final = re.compile(r'(?:\bfrom |\bimport\(?)"(?P<path>\.\.?/[\w./-]+\.js)"')


def script(entry: str = "watch.js") -> str:
    """One classic script that holds the entry module and all that it imports. It is safe in HTML."""
    sources: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if f"web/{(name := wanted.pop())}" not in sources:
            sources[f"web/{name}"], imports = _module(name)
            wanted += imports
    if BUNDLE.exists() and any('"#three"' in source for source in sources.values()):
        sources["#three"] = BUNDLE.read_text(encoding="utf-8")
    return f'{_read("launch.js")}launch({htmlsafe_json_dumps(sources)}, "web/{entry}");\n'


def _module(name: str) -> tuple[str, list[str]]:
    """A module with its relative imports made absolute, since it will have no address, and those imports."""
    imports = []

    def resolve(found: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), found["path"]))
        if not (WEB / path).exists():  # Only types come from it.
            return found[0]
        imports.append(path)
        return found[0].replace(found["path"], f"web/{path}")

    return _IMPORT.sub(resolve, _read(name)), imports


def battle_page(record: Record | None, film: str = "", script_at: str = "", gallery: str = "") -> str:
    """One battle's page. Without `film` it asks its server; without `script_at` it holds the script."""
    card = record and Card.of(record)
    return _TEMPLATES.get_template("battle.html").render(
        title=" vs ".join(card.names.values()) + " | Battle Drones" if card else "Battle Drones",
        about=card.setting if card else "",
        styles=_styles("base", "field", "scoreboard", "minds", "controls", "dialog", "sizes"),
        film=film,
        script_at=script_at,
        script="" if script_at else script(),
        gallery=gallery,
    )


def player_page() -> str:
    """A person's page. It is the same for every battle, and asks its server for all the rest."""
    parts = ("layout", "journal", "menu", "card", "rounds", "tooltip", "sheets", "dialogs", "sizes")
    return _TEMPLATES.get_template("play.html").render(
        title="Battle Drones",
        about="",
        styles=_styles("base", "field", "scoreboard", "dialog", *(f"play/{name}" for name in parts)),
    )


def gallery_page(
    about: str, sections: list[tuple[str, list[tuple[str, Card]]]], title: str | None = None, **extras: object
) -> str:
    """Battles under headings, newest first, each card with its address."""
    cards = [card for _, section in sections for _, card in section]
    grounds = dict.fromkeys(card.ground for card in cards)
    return _TEMPLATES.get_template("gallery.html").render(
        title=f"{title} | Battle Drones" if title else "Battle Drones",
        own_title=title,
        about=about,
        styles=_styles("base", "gallery", "report-card"),
        sections=[
            (heading, sorted(section, key=lambda item: (item[1].battle.created, item[1].id), reverse=True))
            for heading, section in sections
        ],
        names=labels(player for card in cards for player in card.battle.players.values()),
        maps=sorted({one_line(card.battle.map) for card in cards}),
        grounds={ground: number for number, ground in enumerate(grounds)},
        list_script=_read("list.js"),
        **extras,
    )


def plain_page(template: str, title: str, about: str, **values: object) -> str:
    """A page in the gallery's style, with no script."""
    styles = _styles("base", "gallery", "report-card")
    return _TEMPLATES.get_template(template).render(title=title, about=about, styles=styles, **values)


def _styles(*names: str) -> str:
    return "".join(_read(f"styles/{name}.css") for name in names)


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
