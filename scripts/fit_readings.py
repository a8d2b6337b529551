"""Fit what weighs a figure's readings and its verdict, and write it to `pipeline/check_facts`.

    python scripts/fit_readings.py DATA

DATA holds `calls`, `edgar`, `filings`, `findver`, `reports` and `running-notes`. The sets whose
names begin with `held-out`, every text about their companies, and FinDVer's held-out half are left
out. No FinDVer claim is used: only its filings are.

No label says which line a figure means. A true figure that agrees with a reading to several digits
shows it, and the fit makes such readings likely from the words alone. Each of four nets leaves out
a quarter of the companies. The trees are grown on what it says of those. The nets' mean ships.
"""

import argparse
import gc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from fitting import net, trees
from fitting.texts import FOLDS, texts
from fitting.trials import trials

from moatcheck.pipeline.check_facts import chances, model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    # Millions of small objects live to the end, and looking through them takes half the time.
    gc.set_threshold(1_000_000, 50)
    found = texts(parser.parse_args().data)
    with ProcessPoolExecutor() as pool:
        reads = list(pool.map(net.read, found, chunksize=3))
        nets = list(pool.map(partial(net.without, reads=reads), range(FOLDS)))
        by_text = pool.map(trials, found, (nets[text.fold] for text in found), chunksize=3)
        tried = [trial for each in by_text for trial in each]
    folder = Path(model.__file__).parent
    net.write(net.averaged(nets), folder / model.WEIGHTS)
    for question in trees.SIZES:
        trees.write(trees.grown(question, tried), folder / chances.TREES / f"{question}.json")


if __name__ == "__main__":
    main()
