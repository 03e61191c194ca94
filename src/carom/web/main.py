"""Starts the page."""

import asyncio
import gc
from importlib import import_module

from js import caromBoot
from pyodide.ffi import create_proxy

from carom.editor.palette import PALETTE
from carom.web import packages
from carom.web.app import App
from carom.web.dom import Slot, use
from carom.web.pointing import Pointing
from carom.web.routing import Routing
from carom.web.scripting import Scripting

#: The worked math's imports in steps of a few milliseconds: all at once would cost a drag a frame.
_STEPS = (
    "explain.mathml",
    "explain.markup",
    "explain.interception",
    "sim.pursuit.aiming",
    "sim.pursuit.actor",
    "sim.pursuit.pursuers",
    "explain.subjects",
)


async def start() -> None:
    app = App()
    Slot("palette").html(
        "".join(
            f'<div role="group" aria-label="{group}"><h2>{group}</h2>'
            + "".join(
                f'<button data-action="add" data-value="{entry.title}">'
                f"{use(entry.icon)}{entry.title}</button>"
                for entry in entries
            )
            + "</div>"
            for group, entries in PALETTE.items()
        )
    )
    app.measure()
    await app.keeper.start()
    app.measure()
    app.draw()
    Pointing(app)
    Routing(app)
    await app.canvas.first_painted()
    caromBoot.ready(create_proxy(Scripting(app).call))
    app.spawn(_settle(app))


async def _settle(app: App) -> None:
    await packages.need("tools")
    for module in _STEPS:
        import_module(f"carom.{module}")
        await asyncio.sleep(0)
    await app.tools.open("working")
    # The modules are here to stay, and a collection that went through them would drop a frame.
    gc.freeze()
