"""Python's values in a scene, and the package in a notebook."""

import datetime
import decimal
import html
import io
import re
import sys
import warnings

import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest
from checkout import CHECKOUT, ENVIRONMENT, SCENEC
from PIL import Image

HEIGHTS = [[0, 1, 4, 2], [1, 3, 2, 0], [5, 2, 1, 1]]
XS, YS = [0, 1, 3, 4], [10, 20, 50]
GRID = f"surface {HEIGHTS} x={XS} y={YS}; axes box"
DAYS = ["2024-02-28", "2024-03-01 12:30", "2024-03-04"]


@pytest.fixture
def scenec(monkeypatch):
    monkeypatch.setenv("SCENEC", str(SCENEC))
    monkeypatch.syspath_prepend(CHECKOUT / "packages/python")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield __import__("scenec")


@pytest.fixture
def shown(scenec):
    """How an expression of `v` reads in a string."""

    def show(value, expression="v"):
        svg = scenec.render(f"title str({expression})", data={"v": value}).svg
        return html.unescape(re.search("<title>(.*)</title>", svg)[1])

    return show


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1, "0.1"),
        (decimal.Decimal("2.5"), "2.5"),
        (np.float32(1.5), "1.5"),
        (np.bool_(True), "true"),
        ("θ <b>", "θ <b>"),
        ((1, 2), "(1, 2, 0)"),
        ([1, 2], "[1, 2]"),
        ((1, 2, 3, 4), "[1, 2, 3, 4]"),
        (range(3), "[0, 1, 2]"),
        ([], "[]"),
        ([[1, 2, 3], [4, 5, 6]], "[(1, 2, 3), (4, 5, 6)]"),
        ([np.array([1, 2]), np.array([3, 4])], "[(1, 2, 0), (3, 4, 0)]"),
        ([[1, 2], [3], ["a", True]], "[[1, 2], [3], [a, true]]"),
        (np.arange(4).reshape(1, 4), "[[0, 1, 2, 3]]"),
        (np.arange(12).reshape(3, 4).T[::-2], "[(3, 7, 11), (1, 5, 9)]"),
        (np.asfortranarray([[1, 2], [3, 4]]), "[(1, 2, 0), (3, 4, 0)]"),
        (np.zeros((0, 3)), "[]"),
        (np.array(["a", "é"]), "[a, é]"),
        (np.array([b"a"]), "[a]"),
        (np.array([True, False]), "[true, false]"),
        (datetime.date(1066, 10, 14), "1066-10-14"),
        (datetime.time(14, 30), "14:30"),
        (datetime.timedelta(hours=36), "1.5"),
        (np.timedelta64(6, "h"), "0.25"),
        (np.array(["2024-03"], dtype="M8[M]"), "[2024-03-01]"),
        (np.array(["1500-01-02"], dtype="M8[D]"), "[1500-01-02]"),
        (pd.Timestamp("2024-03-01 00:30+01:00"), "2024-02-29 23:30"),
        (pd.Series(pd.to_datetime(["2024-03-01 00:30+01:00"])), "[2024-02-29 23:30]"),
        (pd.period_range("2024-01", periods=2, freq="M"), "[2024-01-01, 2024-02-01]"),
        (pd.Series(["b", "a"], dtype="category"), "[b, a]"),
        (pl.Series([datetime.time(9, 5)]), "[09:05]"),
        (pl.Series([[1, 2], [3, 4]]), "[(1, 2, 0), (3, 4, 0)]"),
    ],
    ids=lambda it: it if isinstance(it, str) else type(it).__name__,
)
def test_a_value_keeps_its_meaning(shown, value, expected):
    assert shown(value) == expected


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "u8", "f2", ">f4", "f8", "g", "O"])
def test_any_dtype_gives_its_numbers(shown, dtype):
    assert shown(np.array([3, 0, 100, 7], dtype=dtype)) == "[3, 0, 100, 7]"


@pytest.mark.parametrize(
    "value",
    [
        [1, None, 3],
        [1, float("inf"), 3],
        ["a", None, "c"],
        [(0, 0), (1, np.nan), (2, 2)],
        np.array([1, np.nan, 3]),
        np.ma.array([1, 2, 3], mask=[0, 1, 0]),
        np.ma.array(["a", "b", "c"], mask=[0, 1, 0]),
        np.array(["2024", "NaT", "2025"], dtype="M8[ns]"),
        pd.Series([1, pd.NA, 3], dtype="Int64"),
        pd.Series([True, pd.NA, False], dtype="boolean"),
        pd.Series(["a", None, "c"]),
        pd.Series([pd.Timedelta(1), pd.NaT, pd.Timedelta(2)]),
        pl.Series([1, None, 3]),
        pl.Series(["a", None, "c"]),
        pl.Series([datetime.date(2024, 1, 1), None, datetime.date(2024, 1, 3)]),
    ],
)
def test_every_kind_of_hole_is_missing(shown, value):
    assert shown(value, "[missing(it) for it in v]") == "[false, true, false]"


def test_every_form_of_a_grid_draws_the_same_surface(scenec):
    z, (x, y) = np.array(HEIGHTS), np.meshgrid(XS, YS)
    sparse = np.meshgrid(XS, YS, sparse=True)
    tidy = pd.DataFrame({"a": x.ravel(), "b": y.ravel(), "h": z.ravel()})
    for statement, data in [
        ("Z x=x y=y", {"Z": z, "x": XS, "y": np.array(YS)}),
        ("Z y=y x=x", {"Z": z[::-1], "x": XS, "y": YS[::-1]}),
        ("Z x=X y=Y", {"Z": z, "X": x, "Y": y}),
        ("Z x=X y=Y", {"Z": z, "X": sparse[0], "Y": sparse[1]}),
        # Three columns wide, these are lists of points too.
        ("Z x=X y=Y", {"Z": z.T, "X": x.T, "Y": y.T}),
        ("(X, Y, Z)", {"Z": z.T, "X": x.T, "Y": y.T}),
        ("(X, Y, Z)", {"Z": z, "X": x, "Y": y}),
        ("P", {"P": np.dstack([x, y, z])}),
        ("P", {"P": tidy.to_numpy()}),
        ("z x=x y=y", {"z": tidy.h, "x": tidy.a, "y": tidy.b}),
        ("t", {"t": tidy}),
        ("(t.a, t.b, t.h)", {"t": tidy}),
        ("t", {"t": tidy.pivot(index="b", columns="a", values="h")}),
    ]:
        drawn = scenec.render(f"surface {statement}; axes box", data=data)
        assert drawn.svg == scenec.render(GRID).svg, (statement, data)


def test_every_form_of_a_table_draws_as_its_file_does(scenec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame({"day": pd.to_datetime(DAYS, format="ISO8601"), "Depth (m)": [1, 4, 2]})
    frame.to_csv("t.csv", index=False)
    scene = 'view flat; line t; axes box\nfor r in t { point (r.day, r.depth) str(r["Depth (m)"]) }'
    expected = scenec.render(f'let t = csv("t.csv"); {scene}').svg
    assert "Mar" in expected
    for table in [
        frame,
        frame.set_index("day"),
        frame.set_axis([7, 8, 9]),
        frame.to_dict("list"),
        frame.to_dict("records"),
        frame.to_records(index=False),
        pl.read_csv("t.csv", try_parse_dates=True),
    ]:
        assert scenec.render(scene, data={"t": table}).svg == expected, table


def test_a_million_values_arrive_whole(shown):
    values = np.arange(1_000_000)
    total = str(values.sum())
    assert shown(values, "sum(v)") == shown(values.tolist(), "sum(v)") == total
    assert shown(values.reshape(1000, 1000), "sum([sum(row) for row in v])") == total
    frame = pd.DataFrame({"a": values[::2], "b": values[1::2]})
    assert shown(frame, "sum(v.a) + sum(v.b)") == total


def test_each_warning_is_pythons_own_and_names_the_cell(scenec):
    frame = pd.DataFrame({"x": [0, 1, 2, 3], "y": [0, 1, None, 1]})
    with pytest.warns(scenec.SceneWarning) as caught:
        scenec.render("line t\npoint (0,0,0) at=left", data={"t": frame})
    first, second = (str(warning.message) for warning in caught)
    assert first.startswith("missing cells leave out 1 point")
    assert '`t[2]["y"]` has no value' in first
    assert "at=" in second
    assert caught[0].filename == __file__


def test_what_a_scene_cannot_take_is_named(scenec):
    endless = []
    endless.append(endless)
    for data, kind, words in [
        ({"v": np.array([1j])}, TypeError, "data['v']: a scene has no complex numbers"),
        ({"v": {1, 2}}, TypeError, "a set, which has no order"),
        ({"v": [print]}, TypeError, "a value of type builtin_function"),
        ({"v": {"a": 1}}, TypeError, "its column 'a' is not a list"),
        ({"v": {"a": [1], "b": [1, 2]}}, ValueError, "differ in length"),
        ({"v": endless}, ValueError, "holds itself"),
        ({"a b": 1}, ValueError, "cannot be a name"),
        ({"v": {"a": [[1]]}}, scenec.SceneError, "the column `a` of `v` holds lists"),
    ]:
        with pytest.raises(kind, match=re.escape(words)):
            scenec.render("axes 1", data=data)


def test_a_figure_keeps_its_data_and_zooms(scenec, tmp_path):
    points = np.array([[0.0, 0], [1, 1], [2, 0]])
    figure = scenec.render("canvas 90 60; line P", data={"P": points})
    points[1] = 7
    figure.save(tmp_path / "a.svg")
    figure.save(tmp_path / "a.png", zoom=2.5)
    assert (tmp_path / "a.svg").read_text() == figure.svg
    assert Image.open(io.BytesIO((tmp_path / "a.png").read_bytes())).size == (225, 150)


def test_lists_need_no_other_package(project):
    code = """
import sys
sys.modules.update(numpy=None, pandas=None, polars=None)
import array, scenec
print(scenec.render("title str(v)", data={"v": [array.array("i", [1]), [(2, 3)]]}).svg)
"""
    assert "<title>[[1], [(2, 3, 0)]]</title>" in project.run([sys.executable, "-c", code])


def test_a_notebook_draws_cells(tmp_path):
    cells = [
        f"import numpy as np, scenec\nZ = np.array({HEIGHTS})\nplaces = {{'x y': {XS}}}",
        f"%%scene Z x=places['x y'] -o 'my plot.png' --zoom 2\nsurface Z x=x y={YS}; axes box",
        f"scenec.render({GRID!r})",
        "%%scene --theme dark\npoint (0,0,0) at=left",
        "%%scene\naxes 1\nsphre (0,0,0) 1",
        "%%scene --colour red\naxes 1",
        "%load_ext scenec",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in cells])
    nbclient.NotebookClient(notebook, allow_errors=True).execute(cwd=tmp_path, env=ENVIRONMENT)
    setup, magic, call, warned, broken, misused, loaded = (it.outputs for it in notebook.cells)
    assert setup == loaded == []
    assert magic[0].data["image/svg+xml"] == call[0].data["image/svg+xml"]
    width = float(re.search(r'width="([\d.]+)"', call[0].data["image/svg+xml"])[1])
    assert Image.open(tmp_path / "my plot.png").width == 2 * width
    assert "SceneWarning" in warned[0].text and "image/svg+xml" in warned[1].data
    assert broken[0].traceback[0] == "error: unknown statement `sphre`"
    assert ":3:1" in broken[0].traceback[1]
    assert "--colour" in misused[0].traceback[0] and "%%scene" in misused[0].traceback[1]
