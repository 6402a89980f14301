"""What the playground keeps, takes in and is sent: saved scenes, files and links."""

import html
import json
import os
import random
import re
import struct
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from playground import BRICK, Playground, link
from screens import until, wait_for

DOCS = Path(__file__).parents[2] / "docs"
TABLE = b"x,y,z\n0,0,0\n1,2,3\n2,0,1\n"
TRACK = 'title "Track"\nline csv("data/track.csv")\n'
CORNERS = [0, 0, 0, 200.5, 0, 0, 0, 200.5, 200.5]
STL = bytes(80) + struct.pack("<I12fH", 1, 0, 0, 0, *CORNERS, 0)


def test_work_survives_a_reload_at_once(playground):
    playground.open(link(BRICK))
    playground.add("# mine")
    playground.reload()
    assert playground.text() == BRICK + "# mine"
    playground.screen.new_tab()
    playground.open()
    assert playground.text() == BRICK + "# mine"


def test_an_example_a_link_and_a_new_scene_discard_nothing(playground):
    playground.open(link(BRICK))
    playground.add("# mine")
    playground.follow("#example=bloch")
    playground.until_title("The Bloch sphere")
    playground.follow(link(other := 'title "Other"\n'))
    playground.until_title("Other")
    playground.add("# too")
    playground.click("#new")
    playground.until_text("")
    # What was only looked at is not kept.
    assert playground.saved() == [other + "# too", BRICK + "# mine"]

    playground.screen.evaluate("history.go(-3)")
    playground.until_text(BRICK + "# mine")
    playground.click("#open-saved")
    playground.click("#saved .card")
    playground.until_text(other + "# too")


COUNT_FILES = """new Promise((resolve) => {
    indexedDB.open("scenec").onsuccess = ({ target }) => {
        const count = target.result.transaction("files").objectStore("files").count();
        count.onsuccess = () => resolve(count.result);
    };
})"""


def test_a_saved_scene_can_be_deleted_with_its_files(playground):
    playground.open(link(TRACK, {"track.csv": TABLE}))
    playground.add("#")
    playground.click("#open-saved")
    for answer, left in [("false", True), ("true", False)]:
        playground.screen.evaluate(f"void (window.confirm = () => {answer})")
        playground.click("#saved .delete")
        until(lambda: playground.sees("#saved .card"), left)
        until(lambda: playground.screen.evaluate(COUNT_FILES), int(left))
    playground.reload()
    assert playground.saved() == []


def test_two_tabs_each_keep_their_own_text_and_files(playground):
    screen = playground.screen
    playground.open(link(TRACK, {"track.csv": TABLE}))
    playground.add("#1")
    playground.reload()
    first = screen.new_tab()
    playground.open()
    playground.add("2")
    second = screen.go_to_tab(first)
    wait_for(playground.saved, lambda texts: len(texts) == 2)
    playground.add("3")
    for tab, ending in [(first, "#13"), (second, "#12")]:
        screen.go_to_tab(tab)
        playground.reload()
        assert (playground.text(), playground.words("#problems")) == (TRACK + ending, "")


def test_a_tab_that_heard_nothing_of_the_other_still_overwrites_nothing(playground):
    playground.open(link(BRICK))
    playground.add("#1")
    playground.screen.evaluate("void (window.onstorage = null)")
    first = playground.screen.new_tab()
    playground.open()
    playground.add("2")
    playground.screen.go_to_tab(first)
    until(playground.saved, [BRICK + "#12"])
    playground.add("3")
    assert playground.saved() == [BRICK + "#13", BRICK + "#12"]


def test_work_that_cannot_be_saved_is_said_to_be_and_is_not_replaced_unasked(playground):
    playground.open(link(BRICK))
    playground.screen.evaluate("""(() => {
        for (let size = 1 << 22; size >= 1; size >>= 1) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }
        window.confirm = () => { window.asked = true; return false; };
    })()""")
    playground.add("# mine")
    playground.until_words("#notice", "will not save")
    playground.click("#new")
    wait_for(lambda: playground.screen.evaluate("window.asked"))
    assert playground.text() == BRICK + "# mine"
    playground.screen.evaluate("localStorage.clear()")
    playground.add("!")
    assert playground.saved() == [BRICK + "# mine!"]


def test_a_dropped_table_mends_the_scene_that_asks_for_it_and_survives_a_reload(playground):
    playground.open(link(TRACK))
    playground.until_words("#problems", "track.csv")
    playground.drop({"track.csv": TABLE})
    playground.until_words("#files", "track.csv")
    playground.until_title("Track")
    playground.reload()
    assert (playground.text(), playground.words("#problems")) == (TRACK, "")

    playground.click("#files button")
    wait_for(lambda: playground.words("#files") == "")
    playground.reload()
    playground.until_words("#problems", "track.csv")


def test_a_picked_mesh_is_drawn_and_a_table_joins_it(playground, compile_svg, tmp_path):
    (tmp_path / "My part.STL").write_bytes(STL)
    (tmp_path / "dots.csv").write_bytes(TABLE)
    playground.open()
    playground.watch_pictures()
    playground.screen.pick("#picker", [tmp_path / "My part.STL"])
    playground.until_text('mesh "My part.STL"\n')
    playground.drop({"dots.csv": TABLE})
    playground.until_text(scene := 'mesh "My part.STL"\npoint csv("dots.csv")\n')
    on_disk = scene.replace('"My', f'"{tmp_path}/My').replace('"dots', f'"{tmp_path}/dots')
    playground.until_svg(compile_svg(on_disk, "--theme", "light", "--root", tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dropped_scene_opens_beside_the_work_with_the_files_that_came_with_it(
    playground, encoding
):
    playground.open(link(BRICK))
    playground.add("# mine")
    scene = TRACK + "# é\n"
    playground.drop(
        {"track.scene": scene.replace("\n", "\r\n").encode(encoding), "track.csv": TABLE}
    )
    playground.until_title("Track")
    assert playground.text() == scene
    assert playground.saved() == [scene, BRICK + "# mine"]


def test_a_dropped_scene_that_is_no_text_is_refused(playground):
    playground.open(link(BRICK))
    playground.drop({"bad.scene": b'title "caf\xe9"'})
    assert "UTF-8" in playground.until_words("#notice", "bad.scene")
    assert playground.text() == BRICK


def test_a_link_holds_the_text_and_only_the_files_that_it_reads(playground, serve, packages):
    playground.open(link(TRACK, {"track.csv": TABLE, "private.csv": TABLE}))
    playground.replace(scene := TRACK + 'label (0,0,0) "𝔸 & é"\n')
    address = playground.share()
    assert address.startswith(f"{playground.site.url}#scene=")
    stranger = Playground(playground.screen, serve(packages / "playground"))
    stranger.open(address.removeprefix(playground.site.url))
    assert (stranger.text(), stranger.words("#problems")) == (scene, "")
    assert stranger.words("#files") == "track.csv×"


def test_a_link_says_so_when_the_files_do_not_fit(playground, tmp_path):
    (tmp_path / "track.csv").write_bytes(random.Random(1).randbytes(1 << 20))
    playground.open(link(TRACK))
    playground.screen.pick("#picker", [tmp_path / "track.csv"])
    playground.until_words("#files", "track.csv")
    assert "file." not in playground.share()
    assert "too large" in playground.words("#notice")


def test_a_strangers_text_runs_nothing_and_fetches_nothing(playground):
    markup = "</text></svg><img id=injected src=planted onerror=window.ran=1>"
    scene = f'title "{markup}"\nlabel (0,0,0) "{markup}"\n'
    playground.open(link(scene, {markup: "x"}))
    before = set(playground.site.requests)
    playground.add(f'include "{playground.site.url}welcome.scene?{markup}"')
    playground.until_words("#problems", "injected")
    assert markup in playground.words("#files")
    assert markup in playground.saved()[0]
    playground.follow("#example=../planted")
    playground.until_words("#notice", "no such example")
    assert not playground.get("#injected", "id") and not playground.screen.evaluate("window.ran")
    assert set(playground.site.requests) - before == {"examples/index.json"}


def test_the_pages_policy_stops_inline_scripts_and_requests_elsewhere(playground, serve, tmp_path):
    elsewhere = serve(tmp_path)
    playground.open()
    outcome = playground.screen.evaluate(f"""(() => {{
        const script = document.createElement("script");
        script.text = "window.ran = true";
        document.body.append(script);
        return fetch("{elsewhere.url}").then(() => "fetched", () => String(window.ran));
    }})()""")
    assert (outcome, elsewhere.requests) == ("undefined", [])


def swollen():
    """Half a gigabyte of spaces, in less than a link's length."""
    packer = zlib.compressobj(9)
    head = packer.compress(b" " * (1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return urlsafe_b64encode(head + head[2:] * 500).decode()


def test_a_link_that_is_damaged_or_swells_is_refused_and_the_work_stays(playground):
    playground.open(link(BRICK))
    playground.add("# mine")
    for fragment, words in [
        (link(TRACK)[:-9], "cut short"),
        (f"#scene={swollen()}", "text is larger"),
        ("#scene=%%%", "cut short"),
        (f"{link(TRACK)}&file.a={swollen()}", "files are larger"),
        (link(TRACK, dict.fromkeys(range(101), "")), "100 files"),
    ]:
        playground.follow(fragment)
        playground.until_words("#notice", words)
        playground.until_text(BRICK + "# mine")


def test_a_picture_that_would_freeze_the_page_is_not_shown(playground):
    playground.open(link(f'for i in 1..450 {{ label (0,0,i) "{"@&%" * 15}" at=right }}'))
    playground.until_words("#error", "Too detailed")
    assert not playground.sees("#picture")


@pytest.fixture(scope="module")
def manual(scenec, packages):
    """Each page's name, with its text and the links that the manual's build adds to that."""
    pages = {it.name: it.read_text(encoding="utf-8") for it in DOCS.glob("*.md")}
    items = [{"Chapter": {"content": text, "sub_items": []}} for text in pages.values()]
    book = subprocess.check_output(
        [sys.executable, "theme/adapt.py"],
        input=json.dumps([{}, {"items": items}]).encode(),
        cwd=DOCS,
        env={**os.environ, "PATH": str(scenec.parent)},
    )
    links = (
        re.findall(r'href="playground/index.html(#[^"]*)"', item["Chapter"]["content"])
        for item in json.loads(book)["items"]
    )
    return {name: (text, [*map(html.unescape, next(links))]) for name, text in pages.items()}


def test_the_manuals_examples_open_with_their_files(playground, manual):
    for name in ["tutorial.md", "data.md", "gallery.md"]:
        text, links = manual[name]
        assert len(links) == text.count("```scene\n")
    with_files = [it for it in manual["data.md"][1] + manual["gallery.md"][1] if "&file." in it]
    for fragment in [manual["tutorial.md"][1][0], with_files[0], with_files[-1]]:
        playground.screen.start_afresh()
        playground.open(fragment)
        assert playground.sees("#picture") and playground.words("#problems") == ""
        assert bool(playground.words("#files")) == (fragment in with_files)
