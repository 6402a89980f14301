import base64

from pixels import shot

# A dot in one of four places, each for a quarter of a second.
STEPPING = """
canvas 200 50 scale=50 origin=(25,25)
view front
animate t=0..4 frames=4 fps=4
point (0,t,0) red size=20
"""


def show_as_image(page, svg):
    data = base64.b64encode(svg.encode()).decode()
    page.set_content(f'<img src="data:image/svg+xml;base64,{data}">')
    return page.locator("img")


def places_lit(picture):
    return tuple(n for n in range(4) if picture.getpixel((25 + 50 * n, 25)) == (255, 0, 0))


def test_it_advances_and_loops_inside_an_image_one_frame_at_a_time(page, compile_svg):
    image = show_as_image(page, compile_svg(STEPPING))
    seen = []
    for _ in range(200):
        seen.append(places_lit(shot(image)))
        if len(set(seen)) >= 4 and (0,) in seen[seen.index((3,)) :]:
            break
        page.wait_for_timeout(70)
    else:
        raise AssertionError(f"it did not play through and start again: {seen}")
    assert set(seen) == {(0,), (1,), (2,), (3,)}


def test_it_holds_its_first_frame_for_a_reader_who_prefers_reduced_motion(launch, compile_svg):
    # Set for the whole browser, since a page's emulated setting does not reach into its images.
    with launch("--force-prefers-reduced-motion") as browser:
        page = browser.new_page(reduced_motion="null")
        image = show_as_image(page, compile_svg(STEPPING))
        for _ in range(8):
            assert places_lit(shot(image)) == (0,)
            page.wait_for_timeout(170)
