from pricing.quotes import quote


def test_a_large_basket_gets_a_tenth_off():
    assert quote([6_000, 4_000]) == 9_000
