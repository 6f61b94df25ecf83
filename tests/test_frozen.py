import copy
import pickle

import pytest

from tutor.model.frozen import FrozenMap


def test_a_frozen_map_passes_for_a_dict_that_cannot_change():
    items = {"KS": 1, "AH": -1}
    frozen = FrozenMap(items)
    items["KS"] = 3
    assert frozen == {"AH": -1, "KS": 1} != items
    assert repr(frozen) == "{'KS': 1, 'AH': -1}"
    with pytest.raises(TypeError):
        frozen["KS"] = 2


def test_a_frozen_map_can_be_hashed_pickled_and_copied():
    frozen = FrozenMap({"KS": 1, "AH": -1})
    same = pickle.loads(pickle.dumps(frozen)), copy.deepcopy(frozen), FrozenMap(frozen.items())
    assert {*same, FrozenMap({"AH": -1, "KS": 1})} == {frozen}
