"""The playground's editor, figure, gallery and downloads."""

import json
from pathlib import Path

import pytest
from playground import BRICK, Playground, link
from screens import until, wait_for
from visitor import swipe

SAMPLES = Path(__file__).parents[2] / "samples"
# Minutes of work, within every limit.
SLOW = "for i in 1..40 { surface sin(i*x*y) x=-1..1 y=-1..1 samples=240 opacity=0.5 }\n"


def test_the_first_figure_needs_only_the_playgrounds_own_files(playground):
    playground.open()
    assert playground.get("#picture", "alt") == "A ball, cut open"
    assert playground.words("#problems") == ""
    own = {"", "main.js", "playground.css", "scenec-full.wasm", "welcome.scene", "worker.js"}
    assert set(playground.site.requests) == own
    assert playground.site.requests.count("scenec-full.wasm") == 1


def test_the_figure_follows_typing_with_the_commands_bytes(playground, compile_svg):
    playground.open(link(BRICK))
    playground.watch_pictures()
    playground.add('point (1,2,3) "é $x^2$"')
    playground.until_svg(compile_svg(BRICK + 'point (1,2,3) "é $x^2$"', "--theme", "light"))


def test_words_are_coloured_where_they_stand(playground):
    playground.open(link('label (0,0,0) "𝔸é"; let k = 12 # note\n'))
    for kind, word in [("string", '"𝔸é"'), ("keyword", "let"), ("comment", "# note")]:
        assert playground.until_words(f".scene-{kind}", word) == word
    colour = "getComputedStyle(document.querySelector('.scene-{}')).color"
    colours = {playground.screen.evaluate(colour.format(it)) for it in ["string", "keyword"]}
    assert len(colours) == 2


def test_completion_offers_statements_options_and_the_scenes_own_names(playground):
    start = 'title "𝔸"\nlet summit = (0,0,1)\n'
    playground.open(link(start))
    playground.go_to_end()
    for typed, word, after in [
        ("sphe", "sphere", " "),
        ("summ", "summit", " 1 "),
        ("opac", "opacity", ""),
    ]:
        playground.screen.type(typed)
        playground.until_words(".cm-tooltip-autocomplete [aria-selected]", word)
        playground.click(".cm-tooltip-autocomplete [aria-selected]")
        playground.screen.type(after)
    playground.until_text(start + "sphere summit 1 opacity=")


def test_enter_after_a_whole_word_starts_a_line_and_indents_it(playground):
    playground.open(link(BRICK))
    playground.add("group red {\npoint (0,0,0) gold\n")
    playground.until_text(BRICK + "group red {\n  point (0,0,0) gold\n  \n}")


def test_hovering_explains_a_statement(playground):
    playground.open(link("sphere (0,0,0) 1\n"))
    playground.screen.move(*playground.middle(".scene-statement"))
    playground.until_words(".cm-tooltip-hover", "sphere")


def test_a_key_formats_the_scene(playground):
    playground.open(link("let   k=1\n"))
    playground.go_to_end()
    playground.screen.press("Shift+Alt+F")
    playground.until_text("let k = 1\n")


def test_an_error_is_underlined_and_the_last_figure_stays(playground):
    playground.open(link(BRICK))
    playground.replace(BRICK + 'label (0,0,0) "𝔸"; sphre (0,0,0) 1')
    assert playground.until_words(".cm-lintRange-error", "sphre") == "sphre"
    assert "line 4" in playground.until_words("#problems .error", "sphere")
    assert playground.sees("#picture")
    playground.click("#problems button")
    playground.screen.type("#")
    wait_for(lambda: playground.words("#problems") == "")
    assert not playground.sees(".cm-lintRange-error")


def test_a_misspelt_word_is_mended_from_its_tooltip(playground):
    playground.open(link("sphre (0,0,0) 1"))
    playground.screen.move(*playground.middle(".cm-lintRange-error"))
    playground.click(".cm-diagnosticAction")
    playground.until_text("sphere (0,0,0) 1")


def test_warnings_and_the_errors_of_included_files_have_a_place(playground):
    playground.open(link("point (0,0,0) at=left\n"))
    playground.until_words("#problems .warning", "has no effect")
    assert playground.sees(".cm-lintRange-warning")
    playground.follow(link('\ninclude "part.scene"\n', {"part.scene": "\n\nbx"}))
    assert "line 2" in playground.until_words("#problems .error", "part.scene:3")


def test_a_drag_rewrites_the_view_line_as_one_undo_step(playground, compile_svg):
    own = BRICK.replace("view orbit 30 20", "view   orbit 30 20 # mine")
    playground.open(link(own))
    playground.watch_pictures()
    seen = {own}

    def wait_for_another_line():
        seen.add(wait_for(playground.text, lambda text: text not in seen))

    playground.grab("#stage", 100, 50, between=wait_for_another_line)
    playground.screen.button(False)
    first = BRICK.replace("30 20", "-10 40 # mine")
    playground.until_text(first)
    playground.until_svg(compile_svg(first, "--theme", "light"))
    playground.settle()
    playground.drag("#stage", -25, 0)
    playground.until_text(first.replace("-10", "0"))
    playground.settle()

    playground.go_to_end()
    for text in [first, own]:
        playground.screen.press("Control+z")
        playground.until_text(text)
    playground.until_svg(compile_svg(own, "--theme", "light"))


def test_keys_turn_and_reset_gives_back_the_authors_text(playground):
    for own, turned in [
        ("view isometric\n", "view orbit 40 35.2644\n"),
        ("", "view orbit 25 20\n"),
    ]:
        playground.open(link(f"{own}box (0,0,0) (1,1,1)\n"))
        playground.until_text(f"{own}box (0,0,0) (1,1,1)\n")
        playground.settle()
        playground.get("#stage", "focus()")
        playground.screen.press("ArrowRight")
        playground.until_text(f"{turned}box (0,0,0) (1,1,1)\n")
        playground.click("#reset")
        playground.until_text(f"{own}box (0,0,0) (1,1,1)\n")


def test_an_edit_after_a_drag_keeps_the_new_view(playground, compile_svg):
    playground.open(link(BRICK))
    playground.watch_pictures()
    playground.drag("#stage", 50, 0)
    playground.until_text(BRICK.replace("30", "10"))
    playground.add("axes 4")
    playground.until_svg(compile_svg(BRICK.replace("30", "10") + "axes 4", "--theme", "light"))
    playground.drag("#stage", 50, 0)
    playground.until_text(BRICK.replace("30", "-10") + "axes 4")


def test_a_slow_figure_is_coarse_in_a_drag_and_exact_after_it(playground, compile_svg):
    knot = (SAMPLES / "torus-knot.scene").read_text(encoding="utf-8")
    playground.open(link(knot))
    playground.watch_pictures()
    playground.grab("#stage", 50, 0)
    playground.until_text(turned := knot.replace("orbit 25", "orbit 5"))
    playground.settle()
    exact = compile_svg(turned, "--theme", "light")
    assert playground.svg() not in [None, exact]
    playground.screen.button(False)
    playground.until_svg(exact)


def test_a_flat_figure_moves_and_its_text_stays(playground):
    playground.open(link(flat := "view flat\ncircle (0,0) 1\n"))
    before = playground.box("#picture")["x"]
    playground.drag("#stage", 50, 0)
    assert playground.box("#picture")["x"] == pytest.approx(before + 50, abs=0.5)
    assert playground.text() == flat


def test_a_newer_edit_or_the_button_ends_a_slow_scene(playground):
    playground.screen.open(playground.site.url + link(SLOW))
    playground.click("#stop")
    playground.until_words("#error", "Stopped")
    playground.add("#")
    wait_for(lambda: playground.sees("#stop"))
    playground.replace(BRICK)
    playground.until_title("Brick")
    assert not playground.sees("#error") and not playground.sees("#stop")


def test_a_module_that_does_not_load_is_named(playground):
    playground.site.missing.add("scenec-full.wasm")
    playground.open(link(BRICK))
    assert "404" in playground.until_words("#error", "scenec-full.wasm")


def test_the_gallery_has_thumbnails_and_brings_an_examples_files(playground, compile_svg):
    playground.open()
    playground.watch_pictures()
    playground.click("#open-gallery")
    wait_for(lambda: playground.get("#gallery img", "naturalWidth"))
    playground.click("a[href='#example=knob']")
    playground.until_words("#files", "knob.obj")
    knob = (SAMPLES / "knob.scene").read_text(encoding="utf-8")
    assert playground.text() == knob
    playground.until_svg(
        compile_svg(
            knob.replace('"knob', f'"{SAMPLES}/knob'), "--theme", "light", "--root", SAMPLES
        )
    )
    assert not playground.sees("#gallery")


def test_the_gallery_is_the_manuals(packages):
    folder = packages / "playground/examples"
    sections = json.loads((folder / "index.json").read_text(encoding="utf-8"))
    examples = [example for section in sections for example in section["examples"]]
    page = (SAMPLES.parent / "docs/gallery.md").read_text(encoding="utf-8")
    assert len(examples) == page.count("```scene")
    for example in examples:
        assert f"### {example['title']}\n" in page
        assert (folder / f"{example['name']}.svg").read_bytes().startswith(b"<svg")
        for name in [f"{example['name']}.scene", *example["files"]]:
            assert (folder / name).read_bytes() == (SAMPLES / name).read_bytes()


def test_downloads_are_the_commands_files(playground, compile_svg, tmp_path):
    playground.open(link(BRICK))
    for format, options in [("svg", []), ("pdf", []), ("png", ["--zoom", "2"])]:
        file = tmp_path / f"brick.{format}"
        compile_svg(BRICK, "-o", file, "--theme", "light", *options)
        assert playground.download(format) == (file.name, file.read_bytes())
    assert playground.download("scene") == ("brick.scene", BRICK.encode())

    playground.replace("bx")
    playground.click("#download")
    playground.click("#formats [value=pdf]")
    playground.until_words("#notice", "no PDF")


def test_the_theme_changes_page_and_figure_and_is_remembered(playground):
    playground.open(link(BRICK))
    for is_light in [False, True]:
        playground.click("#theme")
        playground.reload()
        paper = playground.screen.shot("#picture").getpixel((3, 3))
        assert (min(paper) > 200) == is_light
        assert playground.screen.shot("#stage").getpixel((9, 9)) == paper


def test_tab_reaches_every_control_and_leaves_the_editor(playground):
    playground.open(link(BRICK))
    playground.get("#open-gallery", "focus()")
    order = ["#open-saved", "#new", "#theme", "#share", "#download", ".cm-content", "#add-files"]
    for selector in [*order, "#divider", "#stage", "#zoom-out", "#zoom", "#zoom-in"]:
        playground.screen.press("Tab")
        assert playground.has_focus(selector), selector
    assert playground.text() == BRICK

    width = playground.box("#writing")["width"]
    playground.get("#divider", "focus()")
    playground.screen.press("ArrowRight")
    assert playground.box("#writing")["width"] > width


def test_on_a_phone_everything_fits_and_a_finger_turns(phone_screen, serve, packages):
    playground = Playground(phone_screen, serve(packages / "playground"))
    playground.open(link(BRICK))
    x, y = playground.middle("#stage")
    swipe(phone_screen.page, (x, y), (x + 100, y + 50))
    playground.until_text(BRICK.replace("30 20", "-10 40"))
    outside = """[...document.querySelectorAll("button, #picture, .cm-editor")]
        .filter((it) => it.checkVisibility())
        .filter((it) => {
            const box = it.getBoundingClientRect();
            return box.left < 0 || box.right > screen.width || box.bottom > innerHeight;
        }).map((it) => it.id)"""
    for width, height in [(320, 560), (390, 740), (740, 360)]:
        phone_screen.page.set_viewport_size({"width": width, "height": height})
        until(lambda: phone_screen.evaluate(outside), [])
        assert min(playground.box(it)["height"] for it in ["#stage", "#editor"]) > 150
