import pytest

from tests.files.fuzzing import attempt


@pytest.mark.parametrize(
    ("target", "inputs"), [("effect", 3000), ("roster", 400), ("settings", 400)]
)
def test_damaged_input_gives_a_clear_error_or_a_value_that_survives_saving(target, inputs):
    accepted = [attempt(target, 0, number) for number in range(inputs)]
    assert 0 < sum(accepted) < inputs
