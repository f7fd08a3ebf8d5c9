def discount(cents: int) -> int:
    """A tenth off, from 100 dollars."""
    return cents // 10 if cents >= 10_000 else 0
