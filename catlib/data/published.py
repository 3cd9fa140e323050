"""The learning curves printed in the 1994 paper."""

import numpy as np

from catlib.checks import check_count
from catlib.data.files import credit, read_columns
from catlib.study import Study
from catlib.tasks import TYPES, shepard


def nosofsky1994(blocks: int = 16) -> Study:
    """Table 1 of Nosofsky, Gluck, Palmeri, McKinley and Glauthier (1994).

    Forty people learned each of the six types, in blocks of 16 trials. Someone who had reached
    the criterion counts as correct from then on.

    Parameters
    ----------
    blocks
        How many of the table's 25 blocks to take. The paper fits its models to the first 16.
    """
    printed = read_columns("nosofsky1994")
    check_count("blocks", blocks)
    if blocks > len(printed):
        raise ValueError(f"The study has {len(printed)} blocks, not {blocks}.")
    return Study(
        name="Nosofsky et al. (1994)",
        tasks={name: shepard(name) for name in TYPES},
        errors=np.array([printed[name][:blocks] for name in TYPES]),
        responses=40 * 16,
        credit=credit("nosofsky1994"),
    )
