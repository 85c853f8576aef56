import io

import numpy as np
import pytest

from simplify_smt.system.arrays import array_in, read_array

FIELDS = [("key", "<u8"), ("gap", "|u1")]


def saved(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("items", [[], [7, 2**32 - 1]])
def test_a_file_gives_the_items_that_numpy_saved(tmp_path, items, mapped):
    np.save(tmp_path / "array.npy", np.array(items, "<u4"))
    assert read_array(tmp_path / "array.npy", "<u4", mapped=mapped).tolist() == items


def test_rows_keep_their_shape_and_fields_come_as_bytes():
    assert array_in(saved(np.array([[1, -2, 3], [4, 5, 6]], "i1")), "|i1", 2).tolist() == [[1, -2, 3], [4, 5, 6]]
    records = np.array([(1, 2), (3, 4)], FIELDS)
    assert array_in(saved(records), FIELDS) == records.tobytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "header"),
        (saved(np.zeros(3, "<u4")).replace(b"shape", b"sh(pe"), "header"),
        (saved(np.zeros(3, "<u8")), "wrong type"),
        (saved(np.zeros((3, 1), "<u4")), "wrong type"),
        (saved(np.zeros(3, "<u4"))[:-1], "cut short"),
    ],
)
def test_anything_else_is_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        array_in(data, "<u4")
