"""A tour of every screen, in the demo's district. The audit and the manual's pictures both take it."""

import time
from contextlib import closing, contextmanager

import numpy as np
from playwright.sync_api import expect

from routing.geo import Line
from routing.importer.sources import Sources
from tests.browsing import screen, set_up
from tests.drawing import MANUAL
from tests.running import Receiver, daemon, eventually
from wheelchair.demo.district import position, write_district
from wheelchair.demo.neighbours import made_up_records
from wheelchair.maps.importing import import_map
from wheelchair.settings.languages import texts
from wheelchair.settings.options import change_settings
from wheelchair.store.database import Store

START, FAR, NEXT_BLOCK = position(150, 9), position(500, 339), position(321, 55)
# The page's events can be stopped, so that a state which is put into it stays.
KEEP_EVENTS = (
    "window.EventSource = class extends EventSource { constructor(url) { super(url); window.events = this; } }"
)


def write_town(data):
    write_district(path := data / "district.osm")
    import_map(Sources([path]), data, MANUAL, credited_to=["A made-up district"])
    with closing(Store(data)) as store:
        store.add(made_up_records(time.time()))


@contextmanager
def touring(data, language, theme="day", **browser):
    """The rider's screen, and what leads it to each screen in turn and gives that screen's name."""
    change_settings(set_up(data, is_set_up=False, theme=theme), language=language)
    receiver = Receiver(START)
    with (
        receiver.plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", data) as client,
        screen(client.base_url, before=lambda page: page.add_init_script(KEEP_EVENTS), **browser) as rider,
    ):
        if not browser.get("webgl"):
            rider.keep_the_maps_controls()
        yield rider, Tour(rider, client, receiver, language).screens()


class Tour:
    def __init__(self, rider, client, receiver, language):
        self.rider, self.client, self.receiver, self.language = rider, client, receiver, language

    def t(self, wording):
        return texts(self.language).get(wording, wording)

    def touch(self, *labels, until=None):
        self.rider.touch(*map(self.t, labels))
        if until:
            expect(self.rider.page.locator(until).first).to_be_attached()

    def act(self, module, call):
        self.rider.page.evaluate(f"import('/page/actions/{module}.js').then((module) => module.{call})")

    def screens(self):
        for part in (self.first_run, self.finding, self.posting, self.settings, self.riding, self.rare_states):
            yield from part()
            self.act("sheets", "closeSheets()")

    def first_run(self):
        for name in ("language", "input", "side", "units", "chair", "kerb", "uphill", "downhill", "width", "surface"):
            expect(self.rider.page.locator(".option").first).to_be_visible()
            yield f"first-{name}"
            self.touch("Next")
        self.rider.says("Day centre")
        yield "first-wifi"
        self.touch("Day centre", until=".keyboard")
        yield "password"
        self.touch("Back", "Next")
        yield "first-map"
        self.touch("A town or district", until=".keyboard")
        yield "town"
        self.touch("Back", "Around here", until=".risky")
        yield "confirm"
        self.touch("Back", "Finish", until=".report")
        yield "home"

    def finding(self):
        self.touch("Home")
        yield "no-home"
        self.touch("Back", "Where to", until=".row")
        yield "where-to"
        self.touch("Nearest")
        yield "nearest"
        self.touch("Back", "Name, kind or address", *(("あ",) if self.language == "ja" else ("l", "i")))
        yield "keyboard"
        self.rider.page.get_by_role("searchbox").fill("hilltop")
        self.touch("Done", "Hilltop", until=".bar button")
        yield "place"
        self.act("routing", f"planRoutes({{ lat: {FAR.lat}, lon: {FAR.lon}, name: 'Library Street' }})")
        yield "choosing"
        self.touch("Details")
        yield "details"
        self.client.patch(
            "/api/rider/limits", json={"limits": {"max_kerb_up_cm": 0, "roads_without_sidewalk": "never"}}
        )
        self.act("routing", f"planRoutes({{ lat: {NEXT_BLOCK.lat}, lon: {NEXT_BLOCK.lon} }})")
        yield "no-route"
        self.touch("Allow once", until=".chip.grave")
        yield "allowed"
        self.client.patch("/api/rider/limits", json={"limits": MANUAL.model_dump()})
        self.act("sheets", "closeSheets()")
        self.touch("Toilet", until=".card.about")
        yield "toilet"

    def posting(self):
        self.touch("Report")
        yield "report"
        self.touch("High kerb", until=".notice")
        yield "reported"
        self.touch("Details")
        yield "editor"
        self.touch("Comment", until=".keyboard")
        yield "editor-typing"
        self.touch("Done", "Camera", until="video")
        yield "camera"
        self.touch("Back", "Save", until=".standing")
        yield "own-post"
        self.touch("Remove", "Remove", until=".report")
        self.touch("Report", "Add a place")
        yield "genre"
        self.touch("Toilet")
        yield "editor-place"
        self.act("posting", "change({}, 'pick')")
        yield "pick"
        self.touch("Back", "Cancel", "Menu")
        yield "menu"
        self.touch("Posts nearby", until=".row .badge")
        yield "nearby"
        self.touch("Road works", "Still there", until=".notice")
        yield "post"
        self.rider.state("update({ sheet: { name: 'flag', post: state.sheet.post, reason: 'spam' }, notice: null })")
        yield "flag"
        self.touch("Back", "Back", "People", "Toilet", until=".row")
        yield "people"
        self.rider.tap(self.rider.page.locator(".row").first.bounding_box())
        expect(self.rider.page.locator(".bar button").first).to_be_visible()
        yield "person"

    def settings(self):
        self.client.patch("/api/rider", json={"contact_name": "Day centre", "contact_phone": "01632 960 123"})
        for name in ("look", "key", "riders", "settings", "controls", "looks", "wishes", "contact", "sharing", "maps"):
            self.act("sheets", f"show({{ name: '{name}' }})")
            yield name
        self.act("sheets", "show({ name: 'limits', pin: '' })")
        yield "limits"
        self.touch("Lock with a PIN", "1", "2")
        yield "pin"
        for key in ("scan_s", "theme", "text_pct", "control_mm", "roads", "speed"):
            self.act("sheets", f"show({{ name: 'question', key: '{key}', pin: '' }})")
            yield f"question-{key}"
        self.rider.state("update({ sheet: { name: 'rider', rider: state.rider } })")
        yield "rider"
        self.act("routing", "openHelp()")
        yield "help"

    def riding(self):
        self.act("routing", f"planRoutes({{ lat: {FAR.lat}, lon: {FAR.lon} }})")
        self.touch("Go", until=".caption")
        yield "setting-off"
        points = self.client.get("/api/status").json()["ride"]["route"]["geometry"]["coordinates"]
        for point in along(points, 230):
            self.receiver.position = point
            eventually(
                lambda point=point: (
                    abs(self.rider.state("state.position.lat + state.position.lon") - point.lat - point.lon) < 1e-6
                )
            )
        self.rider.page.evaluate("events.close()")
        self.rider.state("update({ chair: { state: 'on', battery_pct: 82 }, speech: { ...state.speech, said: null } })")
        yield "riding"

    def rare_states(self):
        """Other tests bring these about for real."""
        self.rider.state("void (window.usual = state)")
        idle = "ride: null, guidance: null"
        sync = "hub: 'https://hub.example.org', name: 'Calm Harbour 1234', key: '', waiting: 2, problem: ''"
        states = {
            "still-there": "guidance: { ...state.guidance, question: { post: '', genre: 'works' } }",
            "blocked": "guidance: { ...state.guidance, state: 'blocked' }, ride: { ...state.ride, blocked_by: "
            f"[{{ text: '{self.t('Road works')}', post: '1' }}] }}",
            "paused": "guidance: { ...state.guidance, state: 'paused' }",
            "arrived": "guidance: { ...state.guidance, state: 'arrived' }",
            "riding-undo": f"notice: {{ text: '{self.t('Reported. Here is a new route.')}', undo() {{}} }}",
            "rain-lock": "lock: 1",
            "no-webgl": "canDrawMap: false",
            "no-fix": "position: { ...state.position, state: 'lost', here: null }",
            "restarting": f"{idle}, connected: false",
            "off-the-map": f"{idle}, following: false, position: {{ ...state.position, on_map: false }}",
            "old-data": f"{idle}, sync: {{ {sync}, age_s: 9e5 }}, rider: {{ ...state.rider, pushed: true }}",
            "no-map": f"{idle}, setup: {{ ...state.setup, map: null }}",
            "fetching": f"{idle}, sheet: {{ name: 'maps' }}, download: {{ area: 'Shibuya', done: 0.4, problem: '' }}",
            "joining": f"sheet: {{ name: 'sharing' }}, sync: {{ {sync}, age_s: 60, state: 'reading' }}",
            "member": f"sheet: {{ name: 'sharing' }}, sync: {{ {sync}, age_s: 60, state: 'member' }}",
            "dwell": "rider: { ...state.rider, input: 'dwell' }, sheet: { name: 'menu' }",
            "riding-dwell": "rider: { ...state.rider, input: 'dwell' }, notice: { text: '…', undo() {} }",
            "changing": "sheet: { name: 'waiting', title: state.wording.text['Changing rider…'] ?? 'Changing rider…' }",
        }
        for name, changes in states.items():
            self.rider.state(f"update({{ ...(state = window.usual), {changes} }})")
            yield name
        self.rider.state("update(window.usual)")


def along(points, to_m):
    line = Line(np.array(points))
    return [line.at(at_m) for at_m in (*range(25, to_m, 25), to_m)]
