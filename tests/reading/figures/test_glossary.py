from pathlib import Path

import pytest
import yaml

from moatcheck.reading.figures import glossary


@pytest.mark.parametrize("path", sorted(Path(glossary.__file__).parent.glob("*.yaml")))
def test_no_entry_is_lost_to_a_later_one_of_the_same_name(path):
    keys = [key.value for key, _ in yaml.compose(path.read_text("utf-8")).value]

    assert sorted(keys) == sorted(set(keys))
