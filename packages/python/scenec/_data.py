"""Writes Python values, arrays and data frames in the form that `src/cli/data.rs` reads.

Other libraries are recognised by what their objects offer, and NumPy is used only if it is there.
"""

import datetime
import decimal
import importlib
import json
import math
import numbers
import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

_DAY = datetime.timedelta(days=1)
_EPOCH = datetime.datetime(1970, 1, 1)
# Far more than any array has dimensions, and less than the program's reader of JSON takes.
_DEEPEST = 40


def encode(data: Mapping[str, object]) -> bytes:
    """Raises `TypeError` or `ValueError`, naming the value that a scene cannot take."""
    encoder = _Encoder()
    entries = []
    for name, value in data.items():
        if not (isinstance(name, str) and name.isidentifier()):
            raise ValueError(f"{name!r} cannot be a name in a scene")
        try:
            entries.append([name, encoder.value(value, 0)])
        except (TypeError, ValueError, OverflowError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"data[{name!r}]: {error}") from None
    text = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    return b"".join([text.encode(errors="replace"), b"\n", *encoder.doubles])


def _numpy() -> Any:
    try:
        return importlib.import_module("numpy")
    except ImportError:
        return None


def _are_numbers(kinds: Iterable[type]) -> bool:
    return all(kind is int or issubclass(kind, float) for kind in kinds)


def _is_from(library: str, value: object) -> bool:
    return any(kind.__module__.partition(".")[0] == library for kind in type(value).__mro__)


class _Encoder:
    """Each method gives a value's JSON, and adds its numbers to `doubles`."""

    def __init__(self) -> None:
        self.doubles: list[bytes] = []

    def value(self, value: Any, depth: int) -> object:
        if value is None or isinstance(value, str | bool):
            return value
        if depth > _DEEPEST:
            raise ValueError("this holds itself, or is nested too deeply")
        if isinstance(value, list | tuple):
            return self.sequence(value, depth)
        if type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
            return None
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        if scalar := _scalar(value):
            return self.numbers([scalar[0]], [], scalar[1])
        if columns := _columns(value):
            return self.table(columns, depth)
        if _is_from("pandas", value):
            return self.value(_from_pandas(value), depth + 1)
        if hasattr(value, "__array__") and (numpy := _numpy()):
            return self.array(numpy.asanyarray(value), numpy, depth)
        if isinstance(value, Iterable) and not isinstance(value, Mapping | set | frozenset):
            return self.sequence(list(value), depth)
        raise TypeError(f"a scene cannot take {_described(value)}")

    def numbers(self, flat: Iterable[float], shape: list[int], kind: str = "number") -> object:
        doubles = array("d", flat)
        if sys.byteorder == "big":
            doubles.byteswap()
        self.doubles.append(doubles.tobytes())
        return {"kind": kind, "shape": shape}

    def sequence(self, items: Sequence[Any], depth: int) -> object:
        kinds = set(map(type, items))
        if isinstance(items, tuple) and len(items) in (2, 3):
            return {"tuple": [self.value(item, depth + 1) for item in items]}
        # Long runs of plain numbers, and of pairs or triples of them, are packed whole.
        if _are_numbers(kinds):
            return self.numbers(items, [len(items)])
        if _are_numbers(kinds - {type(None)}):
            return self.numbers((math.nan if it is None else it for it in items), [len(items)])
        if kinds <= {list, tuple} and len(widths := set(map(len, items))) == 1:
            flat = list(chain.from_iterable(items))
            if _are_numbers(set(map(type, flat))):
                return self.numbers(flat, [len(items), *widths])
        if all(issubclass(kind, Mapping) for kind in kinds):
            headers = dict.fromkeys(chain.from_iterable(items))
            return self.table([(it, [row.get(it) for row in items]) for it in headers], depth)
        return [self.value(item, depth + 1) for item in items]

    def table(self, columns: list[tuple[Any, Any]], depth: int) -> object:
        for header, cells in columns:
            if isinstance(cells, str | bytes | Mapping) or not hasattr(cells, "__len__"):
                raise TypeError(f"a dict is a table, but its column {header!r} is not a list")
            if len(cells) != len(columns[0][1]):
                raise ValueError(f"the columns {columns[0][0]!r} and {header!r} differ in length")
        named = (
            (" ".join(map(str, it)).strip() if isinstance(it, tuple) else it, cells)
            for it, cells in columns
        )
        return {"columns": [[self.value(it, depth + 1) for it in column] for column in named]}

    def array(self, values: Any, numpy: Any, depth: int) -> object:
        if names := values.dtype.names:
            return self.table([(name, values[name].ravel()) for name in names], depth)
        code, plain = values.dtype.kind, numpy.asarray(values)
        if code == "c":
            raise TypeError("a scene has no complex numbers; pass `.real`, `.imag` or `abs(…)`")
        if code not in "biufMm":
            return self.value(values.tolist(), depth + 1)
        if code in "Mm":
            # Microseconds reach any year, and months and years convert to them.
            counts = plain.astype(f"{code}8[us]")
            plain = (counts - numpy.zeros((), counts.dtype)) / numpy.timedelta64(1, "D")
        doubles = numpy.asarray(plain, dtype="<f8")
        if hasattr(values, "mask"):
            doubles = numpy.where(values.mask, math.nan, doubles).astype("<f8")
        self.doubles.append(doubles.tobytes(order="C"))
        return {"kind": {"b": "bool", "M": "date"}.get(code, "number"), "shape": values.shape}


def _scalar(value: Any) -> tuple[float, str] | None:
    """A number or a count of days, with its kind."""
    if isinstance(value, datetime.datetime):
        utc = value.replace(tzinfo=None) - (value.utcoffset() or datetime.timedelta())
        # pandas would subtract in nanoseconds, which span only a few centuries.
        return (datetime.datetime.combine(utc.date(), utc.time()) - _EPOCH) / _DAY, "date"
    if isinstance(value, datetime.date):
        return (value - _EPOCH.date()).days, "date"
    if isinstance(value, datetime.time):
        return (datetime.datetime.combine(_EPOCH, value, None) - _EPOCH) / _DAY, "time"
    if isinstance(value, datetime.timedelta):
        return value / _DAY, "number"
    # NumPy counts its durations among the integers.
    is_duration = type(value).__name__ == "timedelta64"
    if isinstance(value, numbers.Real | decimal.Decimal) and not is_duration:
        return float(value), "number"
    return None


def _columns(value: Any) -> list[tuple[Any, Any]] | None:
    """The headers and cells of a table."""
    if isinstance(value, Mapping):
        return list(value.items())
    kind = type(value)
    if _is_from("pandas", value) and hasattr(kind, "columns"):
        index = value.index
        is_count = index.name is None and index.equals(sys.modules["pandas"].RangeIndex(len(index)))
        levels = [] if is_count else [index.get_level_values(at) for at in range(index.nlevels)]
        return [*((level.name, level) for level in levels), *value.items()]
    if hasattr(kind, "get_columns"):  # polars
        return [(column.name, column) for column in value.get_columns()]
    if hasattr(kind, "column_names"):  # Arrow
        return list(zip(value.column_names, value.columns, strict=True))
    return None


def _from_pandas(value: Any) -> Any:
    """A series, index or lone value, if it can be without an object for each item."""
    pandas = sys.modules["pandas"]
    if isinstance(value, pandas.Period):
        return value.to_timestamp()
    if not hasattr(value, "dtype"):
        return str(value)
    if isinstance(value, pandas.MultiIndex):
        return value.tolist()
    series = pandas.Series(value)
    if isinstance(series.dtype, pandas.PeriodDtype):
        series = series.dt.to_timestamp()
    if isinstance(series.dtype, pandas.DatetimeTZDtype):
        series = series.dt.tz_convert(None)
    if series.dtype.kind in "iuf":
        return series.to_numpy(dtype=float, na_value=math.nan)
    return series.to_numpy()


def _described(value: object) -> str:
    if isinstance(value, set | frozenset):
        return "a set, which has no order; pass `sorted(…)`"
    if isinstance(value, Mapping):
        return "a table with no columns"
    return f"a value of type {type(value).__name__}"
