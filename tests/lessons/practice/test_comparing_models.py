"""What practice/comparing-models.md says holds in its results."""

from experiments import quantized


def test_only_the_paired_8_bit_interval_excludes_1():
    assert quantized.paired("8-bit").high < 1
    assert 1 in quantized.paired("4-bit")
    assert quantized.ratio("4-bit") > 1
    assert all(1 in quantized.unpaired(copy) for copy in quantized.COPIES)
