"""Where the program and its Python package are. SCENEC names the program."""

import os
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
SCENEC = Path(os.environ.get("SCENEC", CHECKOUT / "target/debug/scenec")).absolute()
ENVIRONMENT = {
    **os.environ,
    "SCENEC": str(SCENEC),
    "PATH": os.pathsep.join(
        [str(SCENEC.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    ),
    "PYTHONPATH": str(CHECKOUT / "packages/python"),
    "NO_COLOR": "1",
}
