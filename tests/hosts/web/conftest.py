"""These tests need what `packages/build npm` makes, and the site generators of `.ci/run sites`."""

import sys

from checkout import CHECKOUT

# For its server and its Firefox.
sys.path.append(str(CHECKOUT / "tests/browser"))
