from pricing.discounts import discount


def quote(prices: list[int]) -> int:
    total = sum(prices)
    return total - discount(total)
